import { LedgerError } from '@/server/errors';
import type { FlowCaller } from '@/server/rounds/caller';
import { batchOfJob } from '@/server/sending/batch';
import { previewRevert, startRevert } from '@/server/sending/revert';
import { sendingView } from '@/server/sending/view';
import { goJob, type GoJob } from './job';

/** As in the Go program, the answer comes once the job has stopped. */
export async function cancelAndWait(caller: FlowCaller, jobId: string): Promise<GoJob> {
  const { store, jobs, origin } = caller;
  await jobs.cancel(origin, jobId);
  await jobs.settled(jobId);
  return store.read((db) => goJob(db, jobId));
}

/** A job that cannot be reverted is left running. */
export async function cancelAndRevert(caller: FlowCaller, jobId: string): Promise<GoJob> {
  const { can_revert } = await caller.store.read((db) => goJob(db, jobId));
  if (!can_revert) {
    throw new LedgerError(
      'refused',
      'Only a running implementation that has a checkpoint can be cancelled with a revert.',
      'Cancel it without `revert`. One that has ended can be reverted in the workspace.',
    );
  }

  const job = await cancelAndWait(caller, jobId);
  const sending = await caller.store.read(async (db) => {
    const batch = await batchOfJob(db, jobId);
    return batch && sendingView(db, batch[0]);
  });

  if (sending?.can === 'revert') await revert(caller, sending.id);
  return job;
}

async function revert(caller: FlowCaller, sendingId: number): Promise<void> {
  const target = { sendingId, undo: false };
  const { digest } = await previewRevert(caller, target);
  const { jobId } = await startRevert(caller, { ...target, digest });

  const { error } = await caller.jobs.settled(jobId);
  if (!error) return;

  const cause = `The job was cancelled, but its changes were not all reverted. ${error.cause}`;
  throw new LedgerError(error.code, cause, error.fix);
}
