import { LedgerError } from '@/server/errors';
import { viewJob } from '@/server/jobs/job-views';
import type { JobCaller } from '@/server/jobs/caller';
import { listed } from '@/server/wording';
import { batchOfJob, canCancelAndRevert } from './batch';
import { previewRevert, startRevert } from './revert';
import { sendingView } from './view';

/**
 * Cancels an implementation and takes back its changes, of which one in a private copy has made
 * none. One that cannot be reverted runs on.
 */
export async function cancelAndRevert(caller: JobCaller, jobId: string): Promise<void> {
  const { store, jobs, origin } = caller;
  if (!(await store.read(async (db) => canCancelAndRevert(db, await viewJob(db, jobId))))) {
    throw new LedgerError(
      'refused',
      'Only a running implementation that has a checkpoint can be cancelled with a revert.',
      'Cancel it without `revert`. One that has ended can be reverted in the workspace.',
    );
  }

  await jobs.cancel(origin, jobId);
  await jobs.settled(jobId);
  const sending = await store.read(async (db) => {
    const batch = await batchOfJob(db, jobId);
    return batch && sendingView(db, batch[0]);
  });

  if (sending?.can === 'revert') await revert(caller, sending.id);
}

/** In place it takes only the files that the agent's own tools named, and says what is left. */
async function revert(caller: JobCaller, sendingId: number): Promise<void> {
  const target = { sendingId, undo: false };
  const { digest, files, named } = await previewRevert(caller, target);
  const unnamed = named ? files.filter((file) => !named.includes(file)) : [];

  if (named?.length !== 0) {
    const { error } = await caller.jobs.settled(
      (await startRevert(caller, { ...target, digest })).jobId,
    );
    if (error) throw notAllReverted(error.cause, error.fix);
  }
  if (unnamed.length === 0) return;

  throw notAllReverted(
    `It worked in your own files, and nothing says who changed ${listed(unnamed.slice(0, 5).map((file) => JSON.stringify(file)))}.`,
    'Revert it in the workspace or with `dlg revert`, and tick the files that are its.',
  );
}

function notAllReverted(cause: string, fix: string): LedgerError {
  return new LedgerError(
    'refused',
    `The job was cancelled, but its changes were not all reverted. ${cause}`,
    fix,
  );
}
