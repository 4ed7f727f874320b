import { realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { effective } from '@/server/agents/setup/changes';
import { setupWarnings } from '@/server/agents/setup/warnings';
import { readStored } from '@/server/config/layer-file';
import { readSettings } from '@/server/config/settings';
import { LedgerError } from '@/server/errors';
import { isFolder } from '@/server/folders';
import { resolveTypedPath } from '../context';
import { printJson, printWarning } from '../output';
import { applyChange } from './apply-change';
import { layersOf, requireProject, settingsOf, type Target } from './target';
import { missingProgramWarnings, requireCommand } from './typed-command';

export function show({ project, file }: Target): void {
  if (!project) return printJson(readStored(file));

  const settings = readSettings(project);
  printJson(settings);
  for (const { subject, detail, fix } of setupWarnings(project, settings)) {
    printWarning(`${subject}: ${detail} ${fix}`);
  }
}

export async function setWorkdir(target: Target, typed: string): Promise<void> {
  requireProject(target, 'The working directory');

  const folder = resolveTypedPath(typed);
  if (!isFolder(folder)) {
    const fix = 'Give the path of a folder that exists.';
    throw new LedgerError('invalid_input', `${folder} is not a folder.`, fix);
  }
  await applyChange(target, () => ({ workdir: realpathSync(folder) }));
}

export async function setCodexFolder(target: Target, mode: 'git' | 'plain'): Promise<void> {
  const { workdir } = readSettings(requireProject(target, 'Plain-folder mode'));
  await applyChange(target, () => ({ codex_plain_folder: mode === 'plain' ? workdir : null }));
}

export async function addCheck(target: Target, typed: string): Promise<void> {
  const command = requireCommand(typed);
  const warnings = [
    ...missingProgramWarnings(command, settingsOf(target).workdir),
    'A check runs code that an agent has just edited, with no sandbox.',
  ];

  await applyChange(
    target,
    (layers) => ({ checks: [...new Set([...effective(layers).checks, command])] }),
    warnings,
  );
}

export function removeCheck(target: Target, typed: string | undefined): Promise<void> {
  return applyChange(target, (layers) => {
    if (typed === undefined) return { checks: [] };

    const { checks } = effective(layers);
    const rest = checks.filter((command) => command !== typed.trim());
    if (rest.length < checks.length) return { checks: rest };

    const fix = `The checks are: ${JSON.stringify(checks)}`;
    throw new LedgerError('not_found', `There is no check ${JSON.stringify(typed)}.`, fix);
  });
}

export function setNotify(target: Target, typed: string): Promise<void> {
  const command = requireCommand(typed);
  const warnings = missingProgramWarnings(command, homedir());
  return applyChange(target, () => ({ notify_command: command }), warnings);
}

export function unsetNotify(target: Target): Promise<void> {
  const isInherited = layersOf(target).inherited.notify_command;
  const warning = 'The global command still runs. To remove that too, add --global.';
  return applyChange(target, () => ({ notify_command: null }), isInherited ? [warning] : []);
}

export function setTimeLimit(
  target: Target,
  role: 'primary' | 'reviewer',
  seconds: number,
): Promise<void> {
  return applyChange(target, () => ({ [`${role}_timeout_seconds`]: seconds }));
}

export function setDeadline(target: Target, seconds: number): Promise<void> {
  const warning =
    'A question that has waited this long goes on with its assumption, and rounds that paused for it resume.';
  return applyChange(
    target,
    () => ({ question_deadline_seconds: seconds }),
    seconds > 0 ? [warning] : [],
  );
}

export function setLimit(
  target: Target,
  limit: 'concurrent-runs' | 'keyless-runs',
  count: number,
): Promise<void> {
  const key = limit === 'concurrent-runs' ? 'max_concurrent_runs' : 'keyless_runs_per_day';
  return applyChange(target, () => ({ [key]: count }));
}
