/** The key that selects the bare command, even where a default model is saved. */
export const NO_MODEL = 'none';

export interface ModelChoice {
  key: string;
  label: string;
  contextLabel: string;
  model: string | null;
  context: string | null;
  effort: string | null;
  /** Appended to the approved command. */
  args: string[];
}

export interface ModelSpec {
  model: string;
  context?: string;
  effort?: string;
}

export interface NamedModel extends ModelSpec {
  key: string;
  label: string;
}

export function choiceOf(
  models: { arguments: (spec: ModelSpec) => string[] },
  { key, label, ...spec }: NamedModel,
): ModelChoice {
  return {
    key,
    label,
    contextLabel: spec.context?.toUpperCase() ?? '',
    model: spec.model,
    context: spec.context ?? null,
    effort: spec.effort ?? null,
    args: models.arguments(spec),
  };
}

/** One entry for each effort, under the key `tool:model:effort`. */
export function withEfforts(
  tool: string,
  model: string,
  displayName: string | null | undefined,
  efforts: string[] | null | undefined,
): NamedModel[] {
  if (model.startsWith('-')) return [];

  const name = displayName || model;
  if (!efforts?.length) return [{ key: `${tool}:${model}`, label: name, model }];

  return efforts.map((effort) => {
    return { key: `${tool}:${model}:${effort}`, label: `${name} (${effort})`, model, effort };
  });
}

/** Reads a key of `withEfforts` back. */
export function fromEffortKey(tool: string, key: string): NamedModel | null {
  const [prefix, model, effort] = key.split(':');
  return prefix === tool && model && !model.startsWith('-')
    ? { key, label: model, model, effort }
    : null;
}
