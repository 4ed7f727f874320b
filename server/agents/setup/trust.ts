import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { parse as parseToml } from 'smol-toml';
import { z } from 'zod';
import { readJsonOrNull } from '@/server/config/json-file';
import { isWithin, withAncestors } from '@/server/folders';
import { afterSubcommand, hasFlag } from '../flags';
import type { Agent, Tool } from '../types';

/** The working directory first, then the folders from which it takes its trust. */
interface Folders {
  originals: [string, ...string[]];
  copies: string[];
}

type Carried = Pick<Agent, 'argv' | 'env'>;

const codexSettings = z.object({
  projects: z.record(z.string(), z.object({ trust_level: z.string().optional() })),
});
const claudeState = z.object({
  projects: z.record(z.string(), z.object({ hasTrustDialogAccepted: z.boolean().optional() })),
});
const claudeSettings = z.object({ permissions: z.object({ allow: z.array(z.string()) }) });
const geminiFolders = z.record(z.string(), z.string());

/** Each CLI reads a project's own settings only in a folder that it knows, which a copy is not. */
export function settingsForCopy({ tool, argv }: Agent, folders: Folders): Carried {
  return carriers[tool]?.(argv, folders) ?? { argv };
}

const carriers: Partial<Record<Tool, (argv: string[], folders: Folders) => Carried | null>> = {
  codex(argv, { originals, copies }) {
    const file = path.join(process.env.CODEX_HOME || path.join(homedir(), '.codex'), 'config.toml');
    const { projects = {} } = codexSettings.safeParse(tomlIn(file)).data ?? {};
    if (originals.map((folder) => projects[folder]?.trust_level).find(Boolean) !== 'trusted')
      return null;

    const entries = [...new Set(copies)].map(
      (folder) => `${JSON.stringify(folder)}={trust_level="trusted"}`,
    );
    return { argv: afterSubcommand(argv, '-c', `projects={${entries.join(',')}}`) };
  },

  claude(argv, { originals }) {
    if (hasFlag(argv, '--settings')) return null;

    const { CLAUDE_CONFIG_DIR } = process.env;
    const state = readJsonOrNull(
      path.join(CLAUDE_CONFIG_DIR || homedir(), '.claude.json'),
      claudeState,
    );
    const isTrusted = originals
      .flatMap(withAncestors)
      .some((folder) => state?.projects[folder]?.hasTrustDialogAccepted);

    const [workdir, top = workdir] = originals;
    const shared = readJsonOrNull(path.join(workdir, '.claude', 'settings.json'), claudeSettings);
    const own = CLAUDE_CONFIG_DIR || path.join(homedir(), '.claude');
    const memory = path.join(own, 'projects', top.replaceAll(/[^a-z\d]/gi, '-'), 'memory');
    const settings = {
      ...(isTrusted && shared),
      ...(existsSync(memory) && { autoMemoryDirectory: memory }),
    };
    if (Object.keys(settings).length === 0) return null;
    return { argv: argv.toSpliced(1, 0, '--settings', JSON.stringify(settings)) };
  },

  gemini(argv, { originals: [workdir] }) {
    const home = path.join(process.env.GEMINI_CLI_HOME || homedir(), '.gemini');
    const file =
      process.env.GEMINI_CLI_TRUSTED_FOLDERS_PATH || path.join(home, 'trustedFolders.json');
    const rules = Object.entries(readJsonOrNull(file, geminiFolders) ?? {})
      .filter(([folder, rule]) =>
        isWithin(rule === 'TRUST_PARENT' ? path.dirname(folder) : folder, workdir),
      )
      .sort(([a], [b]) => b.length - a.length);

    const isTrusted = rules[0]?.[1].startsWith('TRUST_');
    return isTrusted ? { argv, env: { GEMINI_CLI_TRUST_WORKSPACE: 'true' } } : null;
  },
};

/** Codex itself reports a file that it cannot read. */
function tomlIn(file: string): unknown {
  try {
    return parseToml(readFileSync(file, 'utf8'));
  } catch {
    return null;
  }
}
