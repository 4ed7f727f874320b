import { sameName } from '@/server/config/reviewer-names';
import type { SharedSettings } from '@/server/config/settings';
import { implementMayRunCommands, primaryOf } from './participants';

/** An agent whose command for implementing has been set in a terminal. */
export interface Implementer {
  name: string;
  isPrimary: boolean;
  /** Null when its command does not settle it. */
  mayRunCommands: boolean | null;
}

/** The primary first. Its name is its own, so another agent with that name is left out. */
export function implementersOf(settings: SharedSettings): Implementer[] {
  const primaryName = settings.implement_command ? primaryOf(settings)?.name : undefined;

  const others = Object.entries(settings.implementer_commands)
    .filter(([name]) => !sameName(name, primaryName ?? ''))
    .map(([name, command]) => ({
      name,
      isPrimary: false,
      mayRunCommands: implementMayRunCommands({ ...settings, implement_command: command }),
    }));
  if (!primaryName) return others;

  const mayRunCommands = implementMayRunCommands(settings);
  return [{ name: primaryName, isPrimary: true, mayRunCommands }, ...others];
}
