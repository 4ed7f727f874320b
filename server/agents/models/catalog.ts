import { splitCommand } from '@/server/command-words';
import type { StoredPreset } from '@/server/config/schema';
import { anchored } from '../find-program';
import { descriptorFor, folderToAsk, toolOf } from '../tools';
import { choiceOf, type ModelChoice } from './choice';
import { discover, type Discovery } from './discover';
import { fixedModelOf } from './fixed';
import { builtInPresets, fromStored, readListedPresets } from './presets';

/** A saved command, with everything that decides which models it can run. */
export interface ModelSource {
  argv: string[];
  workdir: string;
  /** Only an approved command's program is ever asked for its models. */
  approved: boolean;
  presets: StoredPreset[];
  /** Replaces the tool's own list. */
  listCommand: string | null;
}

export interface ModelList {
  models: ModelChoice[];
  /** `discovered` when a program's list is included. */
  source: 'presets' | 'discovered';
  /** Why the program's list is missing, or is an earlier one. */
  error: string | null;
  /** The model that the command names itself; there is then nothing to choose. */
  fixed: string | null;
}

export async function listModels(source: ModelSource, refresh = false): Promise<ModelList> {
  const fixed = fixedModelOf(source.argv);
  if (fixed) return { models: [], source: 'presets', error: null, fixed };

  const { models, error } = await discoverFor(source, refresh);
  return {
    models: firstOfEachKey([...presetsOf(source), ...models]),
    source: models.length > 0 ? 'discovered' : 'presets',
    error,
    fixed,
  };
}

/** A preset needs no process. A saved default was checked once, so it outlasts a failed listing. */
export async function findModel(
  source: ModelSource,
  key: string,
  { isSavedDefault }: { isSavedDefault: boolean },
): Promise<ModelChoice | null> {
  const preset = presetsOf(source).find((choice) => choice.key === key);
  if (preset) return preset;

  const { models, error } = await discoverFor(source, false);
  const own = descriptorFor(source.argv)?.models;
  if (error && isSavedDefault && own && !source.listCommand) {
    const named = own.fromKey ? own.fromKey(key) : { key, label: key, model: key };
    return named && choiceOf(own, named);
  }
  return models.find((choice) => choice.key === key) ?? null;
}

function presetsOf({ argv, presets }: ModelSource): ModelChoice[] {
  return [...presets.map(fromStored), ...builtInPresets(toolOf(argv))];
}

async function discoverFor(source: ModelSource, refresh: boolean): Promise<Discovery> {
  const { workdir: cwd, listCommand } = source;
  const own = descriptorFor(source.argv)?.models;

  if (!source.approved) return { models: [], error: null };
  if (listCommand)
    return discover({ argv: splitCommand(listCommand), cwd }, readListedPresets, refresh);
  if (!own) return { models: [], error: null };

  const { args, input, read } = own.listing;
  const argv = anchored([...source.argv.slice(0, 1), ...args], cwd);
  return discover(
    { argv, cwd: folderToAsk(toolOf(source.argv), cwd), input },
    (stdout) => read(stdout).map((named) => choiceOf(own, named)),
    refresh,
  );
}

function firstOfEachKey(choices: ModelChoice[]): ModelChoice[] {
  const byKey = new Map<string, ModelChoice>();
  for (const choice of choices) {
    if (!byKey.has(choice.key)) byKey.set(choice.key, choice);
  }
  return [...byKey.values()];
}
