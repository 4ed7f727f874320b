import { readSettings } from '@/server/config/settings';
import { LedgerError } from '@/server/errors';
import { applyChange } from './apply-change';
import { requireProject, type Target } from './target';
import { missingProgramWarnings, requireCommand } from './typed-command';

const ITS_OWN = 'What the private copy holds';

export function implementIn(target: Target, where: 'copy' | 'place'): Promise<void> {
  const warning = 'In place, your edits during a run cannot be told from the agent’s.';
  return applyChange(
    target,
    () => ({ implement_in_place: where === 'place' }),
    where === 'place' ? [warning] : [],
  );
}

export function exclude(target: Target, patterns: string[]): Promise<void> {
  const { copy_excludes: excludes } = readSettings(requireProject(target, ITS_OWN));
  return applyChange(target, () => ({
    copy_excludes: [...new Set([...excludes, ...patterns.map((each) => each.trim())])],
  }));
}

export function include(target: Target, pattern: string): Promise<void> {
  const { copy_excludes: excludes } = readSettings(requireProject(target, ITS_OWN));
  const rest = excludes.filter((each) => each !== pattern.trim());
  if (rest.length < excludes.length) return applyChange(target, () => ({ copy_excludes: rest }));

  const fix = `The patterns are: ${JSON.stringify(excludes)}`;
  throw new LedgerError('not_found', `${JSON.stringify(pattern)} is not excluded.`, fix);
}

export function setSetup(target: Target, typed: string): Promise<void> {
  const { workdir } = readSettings(requireProject(target, ITS_OWN));
  const command = requireCommand(typed);
  return applyChange(
    target,
    () => ({ copy_setup_command: command }),
    missingProgramWarnings(command, workdir),
  );
}

export function unsetSetup(target: Target): Promise<void> {
  requireProject(target, ITS_OWN);
  return applyChange(target, () => ({ copy_setup_command: null }));
}
