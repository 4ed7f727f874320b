import { stripVTControlCharacters } from 'node:util';
import { split } from 'shlex';
import { z } from 'zod';
import { builtInTools, type BuiltInTool } from '../tools';
import { choiceOf, type ModelChoice } from './choice';

/** How to ask a tool for its models, without calling one. */
export interface Listing {
  args: string[];
  input?: string;
  read: (stdout: string) => ModelChoice[];
}

const codexCatalog = z.object({
  models: z.array(
    z.object({
      slug: z.string(),
      display_name: z.string().nullish(),
      visibility: z.string().nullish(),
      default_reasoning_level: z.string().nullish(),
      supported_reasoning_levels: z.array(z.object({ effort: z.string() })).nullish(),
    }),
  ),
});

const claudeModel = z.object({
  value: z.string(),
  displayName: z.string().nullish(),
  supportedEffortLevels: z.array(z.string()).nullish(),
});

const claudeReply = z.object({
  response: z.object({ response: z.object({ models: z.array(claudeModel) }) }),
});

const geminiModels = z.array(z.object({ id: z.string(), displayName: z.string().nullish() }));

const CLAUDE_REQUEST = {
  type: 'control_request',
  request_id: '1',
  request: { subtype: 'initialize' },
};

/** Cursor has the effort in the id. In `codex-max`, the word is part of the model's name. */
const CURSOR_EFFORT = /-(none|minimal|low|medium|extra-high|x?high|(?<!codex-)max)(?=-|$)/g;

export const listings: Record<BuiltInTool, Listing> = {
  codex: {
    args: ['debug', 'models'],
    read: (stdout) =>
      codexCatalog
        .parse(JSON.parse(stdout))
        .models.filter((entry) => entry.visibility === 'list')
        .flatMap((entry) => {
          const rank = (effort: string): number =>
            effort === entry.default_reasoning_level ? 0 : 1;
          const efforts = entry.supported_reasoning_levels
            ?.map((level) => level.effort)
            .sort((a, b) => rank(a) - rank(b));
          return withEfforts('codex', entry.slug, entry.display_name, efforts);
        }),
  },

  claude: {
    // The read-only line keeps the project's hooks and MCP servers from starting.
    args: [...split(builtInTools.claude.readCommand).slice(1), '--input-format', 'stream-json'],
    input: `${JSON.stringify(CLAUDE_REQUEST)}\n`,
    read(stdout) {
      const reply = stdout.split('\n').find((line) => line.includes('"control_response"'));
      return claudeReply
        .parse(JSON.parse(reply ?? ''))
        .response.response.models.filter((entry) => entry.value !== 'default')
        .flatMap((entry) =>
          withEfforts('claude', entry.value, entry.displayName, entry.supportedEffortLevels),
        );
    },
  },

  gemini: {
    args: ['--list-models', '--output-format', 'json', '--skip-trust'],
    read: (stdout) =>
      geminiModels
        .parse(JSON.parse(stdout))
        .map(({ id, displayName }) =>
          choiceOf('gemini', { key: id, label: displayName || id, model: id }),
        ),
  },

  cursor: {
    args: ['--list-models'],
    read(stdout) {
      const text = stripVTControlCharacters(stdout).replaceAll(/\p{Cf}/gu, '');
      return [...text.matchAll(/^[ \t]*(\S+) +- +(.+)$/gm)].map(([, id = '', name = '']) => {
        const label = name.replaceAll(/\((current|default)(, (current|default))?\)/g, '').trim();
        const effort = [...id.matchAll(CURSOR_EFFORT)].at(-1)?.[1];
        const context = /\b1m\b/i.test(`${id} ${label}`) ? '1m' : undefined;
        return choiceOf('cursor', { key: id, label, model: id, effort, context });
      });
    },
  },
};

/** The output of a `model_list_command`: key, label, context and arguments, between tabs. */
export function readListedPresets(stdout: string): ModelChoice[] {
  const lines = stdout.split('\n').filter((line) => line.trim() !== '');

  return lines.map((line) => {
    const [key = '', label, contextLabel = '', args] = line.split('\t').map((cell) => cell.trim());
    if (args === undefined) {
      throw new Error(
        `"${key.slice(0, 60)}" is not key, label, context and arguments between tabs`,
      );
    }
    const unknown = { model: null, context: null, effort: null };
    return { key, label: label || key, contextLabel, ...unknown, args: split(args) };
  });
}

/** The choice that a key from a tool's own list stands for, worked out without that list. */
export function choiceFromListedKey(tool: BuiltInTool, key: string): ModelChoice | null {
  if (tool === 'gemini' || tool === 'cursor')
    return choiceOf(tool, { key, label: key, model: key });

  const [prefix, model, effort] = key.split(':');
  return prefix === tool && model && !model.startsWith('-')
    ? choiceOf(tool, { key, label: model, model, effort })
    : null;
}

function withEfforts(
  tool: BuiltInTool,
  model: string,
  displayName: string | null | undefined,
  efforts: string[] | null | undefined,
): ModelChoice[] {
  if (model.startsWith('-')) return [];

  const name = displayName || model;
  if (!efforts?.length) return [choiceOf(tool, { key: `${tool}:${model}`, label: name, model })];

  return efforts.map((effort) => {
    const key = `${tool}:${model}:${effort}`;
    return choiceOf(tool, { key, label: `${name} (${effort})`, model, effort });
  });
}
