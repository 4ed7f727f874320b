import { flagValue, flagWords } from '../flags';
import { toolOf, type BuiltInTool } from '../tools';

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

export function choiceOf(
  tool: BuiltInTool,
  { key, label, ...spec }: ModelSpec & { key: string; label: string },
): ModelChoice {
  return {
    key,
    label,
    contextLabel: spec.context?.toUpperCase() ?? '',
    model: spec.model,
    context: spec.context ?? null,
    effort: spec.effort ?? null,
    args: modelArguments(tool, spec),
  };
}

export function modelArguments(tool: BuiltInTool, { model, context, effort }: ModelSpec): string[] {
  switch (tool) {
    case 'claude':
      return [
        ...['--model', context === '1m' ? `${model}[1m]` : model],
        ...(effort ? ['--effort', effort] : []),
      ];
    case 'codex':
      return [
        ...['-m', model],
        ...(context === '200k' ? ['-c', 'model_context_window=200000'] : []),
        ...(effort ? ['-c', `model_reasoning_effort=${effort}`] : []),
      ];
    case 'gemini':
    case 'cursor':
      return ['--model', model];
  }
}

/** The model that a command names itself. No choice overrides it. */
export function fixedModelOf(argv: readonly string[]): string | null {
  const tool = toolOf(argv);
  // In an unknown program `-m` may mean anything, as in `python -m`, and `--` may begin the
  // command that it wraps.
  const named =
    tool === 'command'
      ? flagValue(
          argv.filter((word) => word !== '--'),
          '--model',
        )
      : flagValue(argv, '--model', '-m');
  if (named || tool !== 'codex') return named ?? null;

  // Codex also takes it as a configuration override: `-c model=ID`.
  const override = flagWords(argv).findLast((word) => word.startsWith('model='));
  return override?.slice('model='.length).replaceAll('"', '') ?? null;
}
