import fs from 'node:fs';
import path from 'node:path';
import type { Ignore } from 'ignore';
import { INSTALLED, isSecret } from '@/server/checkpoints/file-kinds';
import { childOf } from '@/server/checkpoints/tree/entries';
import { IgnoreRules } from '@/server/checkpoints/tree/ignore-rules';
import { entriesIn } from '@/server/checkpoints/tree/look';
import { pace } from '@/server/checkpoints/tree/pace';
import { isOffLimits } from '@/server/checkpoints/tree/walk';
import { excluding, type Excludes } from './originals';

/** From these an agent starts plugins, hooks and MCP servers. Any of them may be behind a wrapper. */
const AGENT_SETTINGS =
  /^(?:\.(?:opencode|claude|codex|cursor|gemini|qwen|mcp\.json)|opencode\.jsonc?)$/i;

/**
 * What a reader's copy leaves out besides `patterns`: installed packages, ignored files, secrets,
 * agents' settings, and links to anything that is not in the copy.
 */
export async function hiddenFromReader(top: string, patterns: string[]): Promise<Excludes> {
  const isExcluded = excluding([...INSTALLED, ...patterns]);
  const rules = new IgnoreRules(top);
  const readable = new Set<string>();
  const links: string[] = [];

  async function visit(folder: string, outer?: Ignore): Promise<void> {
    const entries = entriesIn(path.join(top, folder));
    const names = entries.map(({ name }) => name);
    const matcher = await rules.enter(folder, names, outer);

    for (const entry of entries) {
      await pace();
      const file = childOf(folder, entry.name);
      const isFolder = entry.isDirectory();
      if (isOffLimits(entry.name) || AGENT_SETTINGS.test(entry.name)) continue;
      if (!isFolder && isSecret(file)) continue;
      if (isExcluded(file, isFolder) || rules.ignores(matcher, file, isFolder)) continue;

      if (entry.isSymbolicLink()) links.push(file);
      else readable.add(file);
      if (isFolder) await visit(file, matcher);
    }
  }

  await visit('');
  for (const link of links) if (readable.has(targetOf(top, link))) readable.add(link);
  return (file) => !readable.has(file);
}

/** From `top`. Empty for a link that dangles. */
function targetOf(top: string, link: string): string {
  try {
    const target = fs.realpathSync.native(path.join(top, link));
    return path.relative(top, target).replaceAll(path.sep, '/');
  } catch {
    return '';
  }
}
