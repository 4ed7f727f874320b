import { conditionOf } from '@/server/backups/condition';
import { hintAtLeftBackup } from '@/server/backups/left-behind';
import { startAfresh } from '@/server/backups/replace';
import { findProject } from '@/server/config/locate';
import { projectAt } from '@/server/config/project';
import { diagnoseSharedDisk } from '@/server/config/shared-disk';
import { shownCommand } from '@/server/config/shown-command';
import { openOrOfferRecovery, printKept } from '../backups/recovery';
import { offerImports } from '../data/offer-imports';
import { print } from '../output';

export async function init(folder: string, options: { fresh?: boolean }): Promise<void> {
  const here = projectAt(folder);
  const found = options.fresh ? null : await findProject(folder);
  // Another worktree of this repository may have the ledger already.
  const project = found?.tree === here.root ? found : here;

  if (options.fresh) printKept(await startAfresh(project));

  const isNew = conditionOf(project).kind === 'new';
  const ledger = await openOrOfferRecovery(project);
  print(`${isNew ? 'Created a ledger at' : 'The ledger is at'} ${project.ledgerFile}`);

  for (const { detail, fix } of diagnoseSharedDisk(project)) print(`${detail} ${fix}`);

  const hint = isNew && hintAtLeftBackup(project);
  if (hint) print(hint);
  if (isNew) await offerImports(ledger);
  await ledger.close();
  print(`Open the workspace with: ${shownCommand(project, 'serve')}`);
}
