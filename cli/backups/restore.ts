import path from 'node:path';
import { backupFolderOf, listBackups } from '@/server/backups/catalogue';
import {
  conditionOf,
  describeFault,
  eventsIn,
  newestSoundBackup,
} from '@/server/backups/condition';
import { backupFromBeforeCut } from '@/server/backups/cut';
import { requireRestorable, requireUnused, restoreBackup } from '@/server/backups/replace';
import { verifyKey } from '@/server/config/keys';
import type { Project } from '@/server/config/project';
import { shownCommand } from '@/server/config/shown-command';
import { LedgerError } from '@/server/errors';
import { checkLedgerFile } from '@/server/store/health';
import { NoPersonError } from '../audit/refusal';
import { resolveTypedPath } from '../context';
import { print } from '../output';
import { atTerminal, requireConfirmation } from '../questions';
import { printKept } from './recovery';

function printBackups(project: Project): void {
  const backups = listBackups(project);
  if (backups.length === 0) return print(`There are no backups of ${project.root}`);

  print(`Backups in ${backupFolderOf(project)}, newest first:`);
  const names = backups.map(({ file }) => path.basename(file));
  const width = Math.max(...names.map((name) => name.length));

  for (const { file } of backups) {
    const health = checkLedgerFile(file);
    const contents = health.state === 'healthy' ? counted(health.events) : describeFault(health);
    print(`${path.basename(file).padEnd(width)}  ${contents}`);
  }
}

export async function restore(
  project: Project,
  typed: string | undefined,
  { list, yes = false }: { list?: boolean; yes?: boolean },
): Promise<void> {
  if (list) return printBackups(project);

  const file = typed === undefined ? defaultBackup(project) : namedBackup(project, typed);
  const backup = `${path.basename(file)} (${counted(requireRestorable(project, file))})`;
  requireUnused(project);

  if (conditionOf(project).kind === 'intact') {
    const present = counted(eventsIn(checkLedgerFile(project.ledgerFile)));
    await requirePerson(project, `Replace the present ledger (${present}) with ${backup}?`, yes);
  } else if (atTerminal() && !yes) {
    await requireConfirmation(`Restore ${backup}?`);
  }

  const keptIn = await restoreBackup(project, file);
  print(`Restored ${backup} to ${project.ledgerFile}`);
  printKept(keptIn);
}

/** Going back in time undoes decisions, so `--yes` alone is not enough. */
async function requirePerson(project: Project, question: string, yes: boolean): Promise<void> {
  const hasKey = (await verifyKey(project, process.env.DLG_KEY ?? '')) !== null;
  if (hasKey && (yes || !atTerminal())) return;
  if (atTerminal()) return requireConfirmation(question);

  throw new NoPersonError(
    'Only the person can replace an intact ledger, and there is neither a terminal nor a valid key.',
    'Run the command in a terminal, or set DLG_KEY to the key in the link that the server prints.',
  );
}

function defaultBackup(project: Project): string {
  const backup = backupFromBeforeCut(project) ?? newestSoundBackup(project);
  if (backup) return backup.file;

  throw new LedgerError(
    'not_found',
    `There is no sound backup in ${backupFolderOf(project)}.`,
    `To restore a copy of your own, add its path to: ${shownCommand(project, 'restore')}`,
  );
}

function namedBackup(project: Project, typed: string): string {
  const listed = listBackups(project).find(({ file }) => path.basename(file) === typed);
  return listed?.file ?? resolveTypedPath(typed);
}

function counted(events: number): string {
  return `${events} ${events === 1 ? 'event' : 'events'}`;
}
