import { Mutex } from 'async-mutex';
import type { Project } from '@/server/config/project';
import type { Store } from '@/server/store/store';
import { listBackups } from './catalogue';
import { takeBackup } from './take';

const CHANGE_INTERVAL_MS = 60 * 60 * 1000;

/**
 * Backups for a process that cannot afford one at every write: after an approval, and after any
 * other change once the latest backup is an hour old. Returns the way to wait for them.
 */
export function backUpOccasionally(
  project: Project,
  store: Pick<Store, 'onAppend'>,
  onApprovalUnsaved: (error: unknown) => void,
): () => Promise<void> {
  const turn = new Mutex();

  async function backUpIfDue(): Promise<void> {
    const latest = listBackups(project)[0]?.takenAt.getTime() ?? 0;
    if (Date.now() - latest >= CHANGE_INTERVAL_MS) await takeBackup(project, 'change');
  }

  store.onAppend((events) => {
    if (events.some(({ type }) => type === 'problem.approved')) {
      turn.runExclusive(() => takeBackup(project, 'approval')).catch(onApprovalUnsaved);
    } else {
      // In an agent's sandbox the backups' folder is read-only, and that is no fault.
      turn.runExclusive(backUpIfDue).catch(() => undefined);
    }
  });

  return () => turn.runExclusive(() => undefined);
}
