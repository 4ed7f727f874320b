import { Mutex } from 'async-mutex';
import type { Project } from '@/server/config/project';
import type { Store } from '@/server/store/store';
import { seeToDueBackup } from './due';
import { takeBackup } from './take';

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

  store.onAppend((events) => {
    if (events.some(({ type }) => type === 'problem.approved')) {
      turn.runExclusive(() => takeBackup(project, 'approval')).catch(onApprovalUnsaved);
    } else if (events.length > 0) {
      // In an agent's sandbox the backups' folder is read-only, and that is no fault.
      turn.runExclusive(() => seeToDueBackup(project)).catch(() => undefined);
    }
  });

  return () => turn.runExclusive(() => undefined);
}
