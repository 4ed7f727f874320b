import { z } from 'zod';
import { parseJsonOrNull } from '@/server/config/json-file';
import { accessOf, acpWord, withoutAcpWord, writingAccess, type Access } from '../acp/access';
import type { Quirks } from '../acp/updates';
import type { Adapter } from '../adapters/adapter';
import { flagValue, hasFlag, withFlags, withoutFlag } from '../flags';
import { printable } from '../output-text';
import type { Descriptor } from './descriptor';

const MODEL_FLAGS = ['--model', '-m'];
const LOG_ERRORS = ['--print-logs', '--log-level', 'ERROR'];

/** By its own rules it asks before it reads these, and nobody is there to answer. */
const SECRETS = { '*.env': 'deny', '*.env.*': 'deny', '*.env.example': 'allow' };

/**
 * It writes and runs commands without asking, in `plan` mode too, and a project's settings for an
 * agent beat a global denial. So a run gets an agent of its own. The last rule that matches wins.
 */
const PERMISSIONS: Record<Access, object> = {
  read: {
    '*': 'deny',
    read: { '*': 'allow', ...SECRETS },
    grep: 'allow',
    glob: 'allow',
    list: 'allow',
  },
  // A sub-agent would have a shell, and `invalid` would pass a refused call off as completed.
  edit: { read: SECRETS, bash: 'deny', task: 'deny', invalid: 'deny' },
  run: { read: SECRETS },
};

const LIMITED = /too many requests|rate.?limit|usage limit|quota/i;
const UNREACHABLE = /overloaded|connect|unavailable|server error/i;
const BAD_KEY = /invalid x-api-key|incorrect api key|api key is (invalid|missing)/i;

const QUIRKS: Quirks = {
  countsLastRequest: true,
  refusal: /^(The user has specified a rule which prevents|Model tried to call unavailable tool)/,
  // It retries without end, and says so only in its log.
  retryIn(line) {
    const error =
      /message="stream error".* error\.error="(?:\w+Error: )?(.*)"/.exec(line)?.[1] ?? '';
    return LIMITED.test(error) || UNREACHABLE.test(error) ? error : undefined;
  },
  statusIn: (message) => (BAD_KEY.test(message) ? 401 : LIMITED.test(message) ? 429 : null),
};

export const opencode: Descriptor = {
  label: 'opencode',
  rank: 5,
  programs: ['opencode'],
  // `opencode run` is a plain command.
  takes: (argv) => hasFlag(argv, 'acp'),

  readCommand: `opencode acp ${acpWord('read')}`,
  writeCommand: (options) => `opencode acp ${acpWord(writingAccess(options))}`,
  readOnlyGap: (argv) =>
    accessOf(argv) === 'read' ? null : `\`${acpWord(accessOf(argv))}\` gives it write tools`,
  mayRunCommands: (argv) => accessOf(argv) === 'run',
  // Neither `--pure` nor OPENCODE_DISABLE_PROJECT_CONFIG keeps it from a project's plugins.
  runsFolderCode: true,

  loadAdapter,

  login: {
    command: 'opencode auth login',
    billing: () => ({
      status: 'ok',
      detail:
        'Runs are billed to the provider of its model. With no login, your code goes to its free hosted models.',
    }),
    question: ['auth', 'list'],

    readAnswer(stdout, isLoggedIn) {
      if (!isLoggedIn || /\b[1-9]\d* (credential|environment variable)/.test(printable(stdout)))
        return null;
      return {
        status: 'warning',
        detail:
          'opencode has no login. Unless its settings name a provider, your code goes to its free hosted models.',
        fix: 'Run `opencode auth login`.',
      };
    },
  },

  models: {
    arguments: ({ model }) => ['--model', model],
    listing: {
      args: ['models'],
      read: (stdout) =>
        (printable(stdout).match(/^[\w.-]+\/\S+$/gm) ?? []).map((id) => ({
          key: id,
          label: id,
          model: id,
        })),
    },
  },
};

async function loadAdapter(): Promise<Adapter> {
  const { Turn } = await import('../acp/turn');
  return {
    launch({ argv }, run) {
      // `opencode acp` has no flag for the model.
      const own = withoutFlag(withoutAcpWord(argv), ...MODEL_FLAGS);
      const logging = hasFlag(own, '--print-logs', '--log-level') ? [] : LOG_ERRORS;
      return run({
        argv: withFlags(own, ...logging),
        env: environmentFor(accessOf(argv)),
      });
    },

    converse(transcript, { argv, workdir }, prompt) {
      const model = flagValue(argv, ...MODEL_FLAGS);
      return new Turn(transcript, { prompt, workdir, access: accessOf(argv), model }, QUIRKS);
    },
  };
}

function environmentFor(access: Access): Record<string, string> {
  const section = z.record(z.string(), z.unknown()).optional();
  const shape = z.looseObject({ agent: section, experimental: section });
  const own = parseJsonOrNull(shape, process.env.OPENCODE_CONFIG_CONTENT ?? '');

  const name = `dlg-${access}`;
  const settings = {
    ...own,
    default_agent: name,
    agent: {
      ...own?.agent,
      [name]: { mode: 'primary', permission: PERMISSIONS[access] },
      // Naming the session would send the whole prompt to a second model.
      title: { disable: true },
    },
    // A language server may build the project, and a snapshot would outlast the reader's copy.
    ...(access === 'read' && { lsp: false, snapshot: false }),
    // Otherwise one refusal ends the turn, with no answer.
    experimental: { ...own?.experimental, continue_loop_on_deny: true },
  };
  return { OPENCODE_CONFIG_CONTENT: JSON.stringify(settings) };
}
