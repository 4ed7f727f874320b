import { readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { z } from 'zod';
import { afterSubcommand, flagValue, flagWords, hasFlag } from '../flags';
import { fromEffortKey, withEfforts, type NamedModel } from '../models/choice';
import type { Descriptor } from './descriptor';

const END = `--skip-git-repo-check -c 'approval_policy="never"' -`;
const NETWORK = 'sandbox_workspace_write.network_access=true';

export const codex: Descriptor = {
  label: 'Codex',
  rank: 1,
  programs: ['codex'],

  readCommand: `codex exec --json --sandbox read-only --ephemeral --ignore-rules ${END}`,
  writeCommand: ({ mayRunCommands }) =>
    `codex exec --json --sandbox workspace-write --ephemeral${mayRunCommands ? ` -c ${NETWORK}` : ''} ${END}`,

  readOnlyGap(argv) {
    if (hasFlag(argv, '--dangerously-bypass-approvals-and-sandbox', '--yolo', '--full-auto')) {
      return 'it lifts the sandbox';
    }
    if (flagValue(argv, '--sandbox', '-s') !== 'read-only') {
      return 'without `--sandbox read-only` it can write in the project';
    }
    if (!hasFlag(argv, '--ignore-rules')) {
      return 'without `--ignore-rules` an allow rule of yours overrides the sandbox';
    }
    return null;
  },

  // It works through commands, inside its sandbox, so there is no line without them.
  mayRunCommands: () => true,
  allowance: 'use the network, which a test that listens on a port needs',
  hasAllowance: (argv) => flagWords(argv).includes(NETWORK),

  loadAdapter: async () => (await import('../adapters/codex')).codex,
  failures: {
    limitNotice:
      /^(ERROR: )?(You['’]ve hit your usage limit\b.*[Tt]ry again (at|in|later)|exceeded retry limit, last status: 429\b)/,
  },
  loadHost: async () => (await import('../hosts/codex')).codex,

  login: {
    command: 'codex login',
    question: ['login', 'status'],
    overlookedKey: 'CODEX_API_KEY',

    readAnswer(_stdout, isLoggedIn) {
      if (isLoggedIn || !/^[ \t]*model_provider *= *["'](?!openai["'])/m.test(ownSettings()))
        return null;
      return {
        status: 'warning',
        detail:
          'Codex is not logged in to OpenAI. Its settings name another provider, whose key was not checked.',
        fix: 'If a run is refused, check that key.',
      };
    },
  },

  models: {
    arguments: ({ model, context, effort }) => [
      ...['-m', model],
      ...(context === '200k' ? ['-c', 'model_context_window=200000'] : []),
      ...(effort ? ['-c', `model_reasoning_effort=${effort}`] : []),
    ],
    contexts: ['200k'],
    efforts: ['none', 'minimal', 'low', 'medium', 'high', 'xhigh', 'max'],
    presets: [
      {
        key: 'gpt-6-luna-200k-low',
        label: 'GPT-6 Luna (low)',
        model: 'gpt-6-luna',
        context: '200k',
        effort: 'low',
      },
    ],
    // As a configuration override: `-c model=ID`.
    namedIn: (argv) =>
      flagWords(argv)
        .findLast((word) => word.startsWith('model='))
        ?.slice('model='.length)
        .replaceAll('"', ''),
    listing: { args: ['debug', 'models'], read: readModels },
    fromKey: (key) => fromEffortKey('codex', key),
  },

  async trustInCopy(argv, { originals, copies }) {
    const levels = await trustLevels();
    if (originals.map((folder) => levels[folder]?.trust_level).find(Boolean) !== 'trusted')
      return null;

    const entries = [...new Set(copies)].map(
      (folder) => `${JSON.stringify(folder)}={trust_level="trusted"}`,
    );
    return { argv: afterSubcommand(argv, '-c', `projects={${entries.join(',')}}`) };
  },

  withWritable: (argv, folder) => afterSubcommand(argv, '--add-dir', folder),

  outsideGit: {
    refuses: (argv) => hasFlag(argv, 'exec', 'e') && !hasFlag(argv, '--skip-git-repo-check'),
    readArguments: (argv) => [
      '--skip-git-repo-check',
      ...(hasFlag(argv, '--sandbox', '-s') ? [] : ['--sandbox', 'read-only']),
    ],
    changesFolder: /^(-C|--cd(=|$))/,
  },
};

function readModels(stdout: string): NamedModel[] {
  const model = z.object({
    slug: z.string(),
    display_name: z.string().nullish(),
    visibility: z.string().nullish(),
    default_reasoning_level: z.string().nullish(),
    supported_reasoning_levels: z.array(z.object({ effort: z.string() })).nullish(),
  });

  return z
    .object({ models: z.array(model) })
    .parse(JSON.parse(stdout))
    .models.filter((entry) => entry.visibility === 'list')
    .flatMap((entry) => {
      const rank = (effort: string): number => (effort === entry.default_reasoning_level ? 0 : 1);
      const efforts = entry.supported_reasoning_levels
        ?.map((level) => level.effort)
        .sort((a, b) => rank(a) - rank(b));
      return withEfforts('codex', entry.slug, entry.display_name, efforts);
    });
}

// Codex itself reports a file that it cannot read or parse.

function ownSettings(): string {
  const home = process.env.CODEX_HOME || path.join(homedir(), '.codex');
  try {
    return readFileSync(path.join(home, 'config.toml'), 'utf8');
  } catch {
    return '';
  }
}

async function trustLevels(): Promise<Record<string, { trust_level?: string }>> {
  const { parse } = await import('smol-toml');
  const levels = z.record(z.string(), z.object({ trust_level: z.string().optional() }));
  try {
    return levels.parse(parse(ownSettings()).projects);
  } catch {
    return {};
  }
}
