import { readSettings } from '@/server/config/settings';
import { LedgerError } from '@/server/errors';
import { requireFolderFree, requireNoJobOn } from '@/server/jobs/queries';
import type { Caller } from '@/server/problems/caller';
import type { JobCaller } from '@/server/jobs/caller';
import { batchOf } from './batch';
import { beginSendings, type SendRequest } from './begin';
import { checkpointBefore, unprotected } from './changes';
import { endSendings } from './ending';
import type { Implementation } from './implement';
import { factsOf } from './local-facts';
import { packParcel, requireShown } from './parcel';
import { finishInterruptedMerges } from './record-merge';

/** Starts a sending that no process carries out, so it lasts until the person ends it. */
export async function copyBrief(
  caller: Caller,
  request: SendRequest,
): Promise<{ sendingId: number; text: string }> {
  const { project, store, origin } = caller;
  const settings = readSettings(project);
  const { workdir } = settings;
  await finishInterruptedMerges(caller);

  const { batch, text } = await store.write(origin, async (tx) => {
    const parcel = await packParcel(tx.db, request.problemIds);
    requireShown(parcel, request.digest);
    for (const { problem } of parcel.items) await requireNoJobOn(tx.db, problem.uid);
    await requireFolderFree(tx.db, workdir);

    return { batch: await beginSendings(tx, parcel, settings, null), text: parcel.text };
  });

  const asDlg = { actor: 'dlg', authority: 'dlg', channel: origin.channel } as const;
  try {
    await checkpointBefore({ ...caller, origin: asDlg }, batch, workdir).catch(
      unprotected(request.acceptNoRevert),
    );
  } catch (error) {
    await store.write(asDlg, (tx) => endSendings(tx, batch, 'failed'));
    throw error;
  }
  return { sendingId: batch[0].number, text };
}

/**
 * Ends a sending that has no job here: one made by hand, or left open by another copy of the
 * ledger. The job that this starts takes the folder over, for the diff and the checks.
 */
export async function endByHand(
  caller: JobCaller,
  sendingId: number,
  outcome: 'sent' | 'cancelled',
): Promise<{ jobId: string }> {
  const { store, jobs, origin } = caller;
  const batch = await store.read((db) => batchOf(db, sendingId));
  const { start } = await store.read((db) => factsOf(db, batch[0]));

  if (outcome === 'sent' && !batch[0].byHand) {
    throw new LedgerError(
      'refused',
      'This brief was sent to an agent, so its run decides how the sending ends.',
      'Wait for the run to end, or cancel it.',
    );
  }

  return jobs.start<Implementation>(origin, {
    kind: 'implement',
    problems: batch.map(({ problemUid }) => problemUid),
    writesIn: start?.workdir,
    runsAgents: false,
    input: { batch, outcome },
  });
}
