import { readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { z } from 'zod';
import type { Project } from '@/server/config/project';
import type { Report } from './read-reports';

export interface PermissionRule {
  effect: 'deny' | 'ask' | 'allow';
  text: string;
  /** As it is shown, without the user's folders. */
  file: string;
}

/** In Claude Code's order: the first kind with a matching rule decides. */
const EFFECTS = ['deny', 'ask', 'allow'] as const;

/** Claude Code judges each part of such a command by itself, in ways that it does not report. */
const COMPOUND_COMMAND = /[;&|<>`\n]|\$\(/;

const texts = z.array(z.string()).default([]);
const settings = z.object({ permissions: z.object({ deny: texts, ask: texts, allow: texts }) });

/** The rules in those of Claude Code's settings files that can be read now. */
export function readPermissionRules(project: Project): PermissionRule[] {
  const userFolder = process.env.CLAUDE_CONFIG_DIR || path.join(homedir(), '.claude');
  const projectFolder = path.join(project.root, '.claude');

  return [
    ...rulesIn(path.join(projectFolder, 'settings.local.json'), '.claude/settings.local.json'),
    ...rulesIn(path.join(projectFolder, 'settings.json'), '.claude/settings.json'),
    ...rulesIn(path.join(userFolder, 'settings.json'), 'your own settings.json'),
  ];
}

/** Only a certain match counts. A decision names no file, so a rule about paths never matches. */
export function decidingRule(rules: PermissionRule[], report: Report): PermissionRule | undefined {
  const matching = rules.filter(({ text }) => matches(text, report));
  return EFFECTS.flatMap((effect) => matching.filter((rule) => rule.effect === effect))[0];
}

function rulesIn(location: string, file: string): PermissionRule[] {
  try {
    const json = new TextDecoder().decode(readFileSync(location));
    const { permissions } = settings.parse(JSON.parse(json));
    return EFFECTS.flatMap((effect) => permissions[effect].map((text) => ({ effect, text, file })));
  } catch {
    return [];
  }
}

function matches(rule: string, { tool, command }: Report): boolean {
  if (rule === tool || rule === `${tool}(*)`) return true;

  const pattern = /^Bash\((.+)\)$/.exec(rule)?.[1];
  if (tool !== 'Bash' || !pattern || !command || COMPOUND_COMMAND.test(command)) return false;

  // `ls *`, or its older spelling `ls:*`, also covers `ls` alone.
  const glob = pattern.replace(/:\*$/, ' *');
  return glob === `${command.trim()} *` || fitsGlob(glob, command.trim());
}

/** Not a regular expression, which several stars could make slow on a long command. */
function fitsGlob(glob: string, text: string): boolean {
  const [first = '', ...middle] = glob.split('*');
  const last = middle.pop();
  if (last === undefined) return text === first;
  if (!text.startsWith(first)) return false;

  let position = first.length;
  for (const part of middle) {
    const found = text.indexOf(part, position);
    if (found < 0) return false;
    position = found + part.length;
  }
  return text.slice(position).endsWith(last);
}
