import { homedir } from 'node:os';
import path from 'node:path';
import { z } from 'zod';
import { readJsonOrNull } from '@/server/config/json-file';
import { isWithin } from '@/server/folders';
import { flagList, flagValue, hasFlag } from '../flags';
import type { Descriptor } from './descriptor';

/** Each stands for a policy file that is written afresh for each run. Saved commands contain them. */
export const READ_ONLY_POLICY = '@read-only';
export const NO_PLAN_MODE_POLICY = '@no-plan-mode';

const START = 'gemini --output-format stream-json --skip-trust';

export const gemini: Descriptor = {
  label: 'Gemini CLI',
  rank: 3,
  programs: ['gemini'],

  readCommand: `${START} --approval-mode default --policy ${READ_ONLY_POLICY}`,
  // `--policy` would displace the user's own rules.
  writeCommand: ({ mayRunCommands }) =>
    `${START} --approval-mode ${mayRunCommands ? 'yolo' : `auto_edit --admin-policy ${NO_PLAN_MODE_POLICY}`}`,

  readOnlyGap(argv) {
    if (flagList(argv, '--policy').join() === READ_ONLY_POLICY) return null;
    return `the model can leave any approval mode, unless \`--policy ${READ_ONLY_POLICY}\` is its only policy`;
  },

  // In the other modes the user's own rules may allow commands, and so may leaving plan mode.
  mayRunCommands: (argv) =>
    hasFlag(argv, '--yolo', '-y') || flagValue(argv, '--approval-mode') === 'yolo' || null,

  loadAdapter: async () => (await import('../adapters/gemini')).gemini,
  loadHost: async () => (await import('../hosts/gemini')).gemini,

  failures: {
    // It exits with the HTTP status modulo 256, and with 41 when it has no credentials.
    exitStatuses: { 41: 401, 145: 401, 173: 429 },
    limitNotice: /^(Error when talking to Gemini API\b.* )?(Terminal|Retryable)QuotaError: /,
    refusedAccount: {
      sign: /IneligibleTierError/,
      fix: 'Set GEMINI_API_KEY, sign in with an account that has a licence, or use another agent.',
    },
  },

  login: {
    command: 'gemini',
    billing: () => ({
      status: 'ok',
      detail: process.env.GEMINI_API_KEY
        ? 'Runs are billed to the key in GEMINI_API_KEY, unless its settings choose another login.'
        : 'It needs an API key or a licence: Google refuses a personal login.',
    }),
  },

  models: {
    arguments: ({ model }) => ['--model', model],
    // Aliases that it resolves itself, so they follow its releases.
    presets: [
      { key: 'gemini-pro', label: 'Gemini Pro', model: 'pro' },
      { key: 'gemini-flash', label: 'Gemini Flash', model: 'flash' },
      { key: 'gemini-flash-lite', label: 'Gemini Flash-Lite', model: 'flash-lite' },
    ],
    listing: {
      args: ['--list-models', '--output-format', 'json', '--skip-trust'],
      read: (stdout) =>
        z
          .array(z.object({ id: z.string(), displayName: z.string().nullish() }))
          .parse(JSON.parse(stdout))
          .map(({ id, displayName }) => ({ key: id, label: displayName || id, model: id })),
    },
  },

  trustInCopy(argv, { originals: [workdir] }) {
    const home = path.join(process.env.GEMINI_CLI_HOME || homedir(), '.gemini');
    const file =
      process.env.GEMINI_CLI_TRUSTED_FOLDERS_PATH || path.join(home, 'trustedFolders.json');
    const rules = Object.entries(readJsonOrNull(file, z.record(z.string(), z.string())) ?? {})
      .filter(([folder, rule]) =>
        isWithin(rule === 'TRUST_PARENT' ? path.dirname(folder) : folder, workdir),
      )
      .sort(([a], [b]) => b.length - a.length);

    const isTrusted = rules[0]?.[1].startsWith('TRUST_');
    return isTrusted ? { argv, env: { GEMINI_CLI_TRUST_WORKSPACE: 'true' } } : null;
  },
};
