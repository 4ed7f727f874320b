import type { Project } from '@/server/config/project';
import { visitProjectLedger, type VisitedLedger } from '@/server/project-ledger';
import { printError } from './output';

/** Never through a running server, which has nothing to add to work that only reads or repairs. */
export async function inThisProcess<T>(
  project: Project,
  work: (ledger: VisitedLedger) => Promise<T>,
): Promise<T> {
  const ledger = await visitProjectLedger(project, printError);
  try {
    return await work(ledger);
  } finally {
    await ledger.close();
  }
}
