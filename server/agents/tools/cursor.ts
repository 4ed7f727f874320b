import { realpathSync } from 'node:fs';
import { stripVTControlCharacters } from 'node:util';
import { flagValue, hasFlag } from '../flags';
import type { NamedModel } from '../models/choice';
import type { Descriptor } from './descriptor';

const START = 'cursor-agent -p --output-format stream-json --trust';
const FORCE = ['--force', '-f', '--yolo'];

/** The effort is in the id. In `codex-max`, the word is part of the model's name. */
const EFFORT = /-(none|minimal|low|medium|extra-high|x?high|(?<!codex-)max)(?=-|$)/g;

export const cursor: Descriptor = {
  label: 'Cursor',
  rank: 4,
  programs: ['cursor-agent', 'agent'],
  // Grok also installs a program named `agent`. Cursor's versions are dates.
  isGenuine: (location, version = '') =>
    /cursor/i.test(location + realpathSync(location)) || /^20\d\d\.\d\d\.\d\d/.test(version),

  readCommand: `${START} --mode ask`,
  // It documents one switch for edits and commands together.
  writeCommand: () => `${START} --force`,

  readOnlyGap(argv) {
    if (hasFlag(argv, ...FORCE)) return '`--force` lets it edit and run commands';
    return flagValue(argv, '--mode') === 'ask' ? null : 'without `--mode ask` it has write tools';
  },
  mayRunCommands: (argv) => hasFlag(argv, ...FORCE) || null,

  loadAdapter: async () => (await import('../adapters/cursor')).cursor,
  failures: { limitNotice: /^(ActionRequired)?Error: You['’]ve hit your usage limit\b/ },

  login: {
    command: 'cursor-agent login',
    question: ['status'],
    overlookedKey: 'CURSOR_API_KEY',
  },

  models: {
    arguments: ({ model }) => ['--model', model],
    listing: { args: ['--list-models'], read: readModels },
  },
};

function readModels(stdout: string): NamedModel[] {
  const text = stripVTControlCharacters(stdout).replaceAll(/\p{Cf}/gu, '');
  return [...text.matchAll(/^[ \t]*(\S+) +- +(.+)$/gm)].map(([, id = '', name = '']) => {
    const label = name.replaceAll(/\((current|default)(, (current|default))?\)/g, '').trim();
    const effort = [...id.matchAll(EFFORT)].at(-1)?.[1];
    const context = /\b1m\b/i.test(`${id} ${label}`) ? '1m' : undefined;
    return { key: id, label, model: id, effort, context };
  });
}
