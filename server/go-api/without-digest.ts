import { approve } from '@/server/approval/approve';
import type { JobCaller } from '@/server/jobs/caller';
import { digestApprovedHere } from '@/server/sending/parcel';
import { send } from '@/server/sending/send';

// The Go program shows no brief first, so its callers have no digest. One that is given must match.

export async function goApprove(
  caller: JobCaller,
  input: { problemId: number; note: string; digest?: string },
): Promise<{ id: number }> {
  const { approvalId } = await approve(caller, { ...input, digest: input.digest ?? null });
  return { id: approvalId };
}

export async function goImplement(
  caller: JobCaller,
  input: { problemIds: number[]; model?: string; digest?: string },
): Promise<{ job_id: string }> {
  const digest =
    input.digest ?? (await caller.store.read((db) => digestApprovedHere(db, input.problemIds)));

  const { jobId } = await send(caller, { ...input, digest });
  return { job_id: jobId };
}
