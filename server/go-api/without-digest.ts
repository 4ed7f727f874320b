import { loadDossier } from '@/server/debate/dossier';
import { approve, briefFor } from '@/server/approval/approve';
import type { JobCaller } from '@/server/jobs/caller';
import { digestApprovedHere } from '@/server/sending/parcel';
import { send } from '@/server/sending/send';
import type { Transaction } from '@/server/store/store';

// The Go program shows no brief first, so its callers have no digest. One that is given must match.

export async function goApprove(
  tx: Transaction,
  workdir: string,
  input: { problemId: number; note: string; digest?: string },
): Promise<{ id: number }> {
  const { problemId, note } = input;
  const digest = input.digest ?? briefFor(await loadDossier(tx.db, problemId), note).digest;

  const { approvalId } = await approve(tx, workdir, { problemId, note, digest });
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
