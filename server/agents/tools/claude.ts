import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { split } from 'shlex';
import { z } from 'zod';
import { parseJsonOrNull, readJsonOrNull } from '@/server/config/json-file';
import { withAncestors } from '@/server/folders';
import { flagList, flagValue, hasFlag } from '../flags';
import { fromEffortKey, withEfforts, type NamedModel } from '../models/choice';
import { oneLine } from '../output-text';
import type { Descriptor, Remark } from './descriptor';

const START = 'claude -p --output-format stream-json --verbose --no-session-persistence';
const READ_COMMAND =
  `${START} --permission-mode dontAsk --tools Read,Grep,Glob` +
  ' --strict-mcp-config --setting-sources user';
const READ_TOOLS = ['Read', 'Grep', 'Glob', 'WebFetch', 'WebSearch'];

/** The first release that can be told to take a prompt as it is written. */
const LITERAL_PROMPTS_SINCE = '2.1.248';

const MODELS_REQUEST = {
  type: 'control_request',
  request_id: '1',
  request: { subtype: 'initialize' },
};

/** `claude -p` prefers an exported key to a subscription, and does not ask first. */
const BILLED_TO_KEY: Remark = {
  status: 'warning',
  detail: 'Runs are billed to the key in ANTHROPIC_API_KEY, and not to a subscription.',
  fix: 'To use a subscription, unset ANTHROPIC_API_KEY before you start `dlg`.',
};

export const claude: Descriptor = {
  label: 'Claude Code',
  rank: 2,
  programs: ['claude'],

  versionWarning(version) {
    const number = /\d+\.\d+\.\d+/.exec(version)?.[0];
    if (!number || number.localeCompare(LITERAL_PROMPTS_SINCE, 'en', { numeric: true }) >= 0)
      return null;

    const detail = `Before ${LITERAL_PROMPTS_SINCE} it reads any file that a reply or note names as @path.`;
    return { status: 'warning', detail, fix: 'Run `claude update`.' };
  },

  readCommand: READ_COMMAND,
  writeCommand: ({ mayRunCommands }) =>
    `${START} --permission-mode acceptEdits${mayRunCommands ? ' --allowedTools Bash' : ''}`,

  readOnlyGap(argv) {
    const onlyReads = flagList(argv, '--tools').every((name) => READ_TOOLS.includes(name));
    if (!hasFlag(argv, '--tools') || !onlyReads) {
      return 'without `--tools Read,Grep,Glob` it can use any tool that your settings allow';
    }
    if (!hasFlag(argv, '--strict-mcp-config') || hasFlag(argv, '--mcp-config')) {
      return 'it starts MCP servers, unless `--strict-mcp-config` is given without `--mcp-config`';
    }

    const sources = flagList(argv, '--setting-sources');
    const skipsProjectHooks =
      (hasFlag(argv, '--setting-sources') && sources.every((source) => source === 'user')) ||
      hasFlag(argv, '--safe-mode', '--restricted') ||
      /"disableAllHooks"\s*:\s*true/.test(flagValue(argv, '--settings') ?? '');
    return skipsProjectHooks ? null : "without `--setting-sources user` the project's hooks run";
  },

  mayRunCommands(argv) {
    const allowed = [...flagList(argv, '--allowedTools'), ...flagList(argv, '--allowed-tools')];
    const mode = flagValue(argv, '--permission-mode');

    return (
      allowed.some((tool) => tool.startsWith('Bash')) ||
      mode === 'bypassPermissions' ||
      mode === 'auto' ||
      hasFlag(argv, '--dangerously-skip-permissions')
    );
  },

  loadAdapter: async () => (await import('../adapters/claude')).claude,
  failures: {
    limitNotice:
      /^(You['’]ve hit your (\w+ )?limit\b|(\d-hour|\w+( weekly)?) limit reached) [·∙] |^You['’]ve hit your (\w+ )?limit\.?$|^Claude (AI )?usage limit reached[|.]|^API Error: (429\b|.{0,30}\(429\))/,
  },
  loadHost: async () => (await import('../hosts/claude')).claude,

  login: {
    command: 'claude auth login',
    billing: () => (process.env.ANTHROPIC_API_KEY ? BILLED_TO_KEY : null),
    question: ['auth', 'status'],

    readAnswer(stdout, isLoggedIn) {
      const shape = z.object({ authMethod: z.string(), apiKeySource: z.string().nullish() });
      const login = isLoggedIn && parseJsonOrNull(shape, stdout);
      if (!login) return null;
      if (login.apiKeySource === 'ANTHROPIC_API_KEY') return BILLED_TO_KEY;

      const how = [login.authMethod, login.apiKeySource].filter(Boolean).join(', ');
      return { status: 'ok', detail: `logged in (${oneLine(how)})` };
    },
  },

  models: {
    arguments: ({ model, context, effort }) => [
      ...['--model', context === '1m' ? `${model}[1m]` : model],
      ...(effort ? ['--effort', effort] : []),
    ],
    contexts: ['200k', '1m'],
    efforts: ['low', 'medium', 'high', 'xhigh', 'max'],
    presets: ['Opus', 'Sonnet'].flatMap((name) =>
      ['200k', '1m'].flatMap((context) =>
        ['low', 'medium', 'high'].map((effort) => {
          const model = name.toLowerCase();
          const key = `${model}-${context}-${effort}`;
          return { key, label: `${name} (${effort})`, model, context, effort };
        }),
      ),
    ),
    listing: {
      // The read-only line keeps the project's hooks and MCP servers from starting.
      args: [...split(READ_COMMAND).slice(1), '--input-format', 'stream-json'],
      input: `${JSON.stringify(MODELS_REQUEST)}\n`,
      read: readModels,
    },
    fromKey: (key) => fromEffortKey('claude', key),
  },

  trustInCopy(argv, { originals }) {
    if (hasFlag(argv, '--settings')) return null;

    const { CLAUDE_CONFIG_DIR } = process.env;
    const folder = z.object({ hasTrustDialogAccepted: z.boolean().optional() });
    const state = readJsonOrNull(
      path.join(CLAUDE_CONFIG_DIR || homedir(), '.claude.json'),
      z.object({ projects: z.record(z.string(), folder) }),
    );
    const isTrusted = originals
      .flatMap(withAncestors)
      .some((each) => state?.projects[each]?.hasTrustDialogAccepted);

    const [workdir, top = workdir] = originals;
    const shared = readJsonOrNull(
      path.join(workdir, '.claude', 'settings.json'),
      z.object({ permissions: z.object({ allow: z.array(z.string()) }) }),
    );
    const own = CLAUDE_CONFIG_DIR || path.join(homedir(), '.claude');
    const memory = path.join(own, 'projects', top.replaceAll(/[^a-z\d]/gi, '-'), 'memory');
    const settings = {
      ...(isTrusted && shared),
      ...(existsSync(memory) && { autoMemoryDirectory: memory }),
    };
    if (Object.keys(settings).length === 0) return null;
    return { argv: argv.toSpliced(1, 0, '--settings', JSON.stringify(settings)) };
  },
};

function readModels(stdout: string): NamedModel[] {
  const model = z.object({
    value: z.string(),
    displayName: z.string().nullish(),
    supportedEffortLevels: z.array(z.string()).nullish(),
  });
  const reply = stdout.split('\n').find((line) => line.includes('"control_response"'));

  return z
    .object({ response: z.object({ response: z.object({ models: z.array(model) }) }) })
    .parse(JSON.parse(reply ?? ''))
    .response.response.models.filter((entry) => entry.value !== 'default')
    .flatMap((entry) =>
      withEfforts('claude', entry.value, entry.displayName, entry.supportedEffortLevels),
    );
}
