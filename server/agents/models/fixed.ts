import { flagValue } from '../flags';
import { descriptorFor } from '../tools';

/** The model that a command names itself. No choice overrides it. */
export function fixedModelOf(argv: readonly string[]): string | null {
  const models = descriptorFor(argv)?.models;
  if (models) return flagValue(argv, '--model', '-m') || (models.namedIn?.(argv) ?? null);

  // In an unknown program `-m` may mean anything, as in `python -m`, and `--` may begin the
  // command that it wraps.
  const words = argv.filter((word) => word !== '--');
  return flagValue(words, '--model') ?? null;
}
