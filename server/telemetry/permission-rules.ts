import { homedir } from 'node:os';
import path from 'node:path';
import { z } from 'zod';
import { readJsonOrNull } from '@/server/config/json-file';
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
  const places = {
    '.claude/settings.local.json': path.join(projectFolder, 'settings.local.json'),
    '.claude/settings.json': path.join(projectFolder, 'settings.json'),
    'your own settings.json': path.join(userFolder, 'settings.json'),
  };

  return Object.entries(places).flatMap(([file, location]) => {
    const rules = readJsonOrNull(location, settings)?.permissions;
    return EFFECTS.flatMap(
      (effect) => rules?.[effect].map((text) => ({ effect, text, file })) ?? [],
    );
  });
}

/** Only a certain match counts. A decision names no file, so a rule about paths never matches. */
export function decidingRule(rules: PermissionRule[], report: Report): PermissionRule | undefined {
  const matching = rules.filter(({ text }) => matches(text, report));
  return EFFECTS.flatMap((effect) => matching.filter((rule) => rule.effect === effect))[0];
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
