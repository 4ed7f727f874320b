import { LedgerError } from '@/server/errors';
import { viewJob } from '@/server/jobs/job-views';
import type { JobCaller } from '@/server/jobs/caller';
import { batchOfJob, canCancelAndRevert } from './batch';
import { previewRevert, startRevert } from './revert';
import { sendingView } from './view';

/** Cancels an implementation and takes back its changes. One that cannot be reverted runs on. */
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

async function revert(caller: JobCaller, sendingId: number): Promise<void> {
  const target = { sendingId, undo: false };
  const { digest } = await previewRevert(caller, target);
  const { jobId } = await startRevert(caller, { ...target, digest });

  const { error } = await caller.jobs.settled(jobId);
  if (!error) return;

  const cause = `The job was cancelled, but its changes were not all reverted. ${error.cause}`;
  throw new LedgerError(error.code, cause, error.fix);
}
