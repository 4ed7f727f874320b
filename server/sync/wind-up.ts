import { roundTags } from '@/machines/round/chart';
import { roundStateOf } from '@/server/debate/dossier';
import { primaryStopped } from '@/server/debate/events';
import { outcomeSoFar } from '@/server/sending/ending';
import { sendingEnded } from '@/server/sending/events';
import { jobInterrupted, runEnded } from '@/server/jobs/events';
import { streamOfProblem } from '@/server/problems/find';
import { streamOf, type Origin } from '@/server/store/event';
import type { RowsTransaction } from '@/server/store/store';

const INTERRUPTED = {
  cause: 'It was under way in another copy of the ledger, and no process carries it on here.',
  fix: 'Import a later export to see how it ended, or start it again.',
};

/**
 * Ends the work that no process here holds a lease on, so that no problem waits for ever. These
 * events only presume: a fold sets them aside once the job's own later events have arrived. A
 * sending by hand stays open, for the person to end. Returns how many jobs it ended.
 */
export async function windUpForeignWork(tx: RowsTransaction): Promise<number> {
  const { rows: db } = tx;
  const leased = new Set((await db.lease.findMany()).map(({ jobUid }) => jobUid));

  const working = await db.problem.findMany({
    where: { roundState: { in: roundTags.statesWith('working') } },
  });
  for (const problem of working) {
    const { job } = (await roundStateOf(db, problem)).context;
    if (job === null || leased.has(job)) continue;
    await tx.append(primaryStopped, {
      stream: streamOfProblem(problem),
      data: { job },
      origin: presuming(job),
    });
  }

  const sendings = await db.sending.findMany({ where: { outcome: null, byHand: false } });
  for (const sending of sendings) {
    const { uid, problemUid, jobUid } = sending;
    if (jobUid === null || leased.has(jobUid)) continue;
    await tx.append(sendingEnded, {
      stream: streamOf('problem', problemUid),
      data: { uid, outcome: outcomeSoFar(sending) ?? 'interrupted', keepsEarlier: true },
      origin: presuming(jobUid),
    });
  }

  const jobs = await db.job.findMany({ where: { endedAt: null, uid: { notIn: [...leased] } } });
  for (const { uid } of jobs) await interruptJob(tx, uid);
  return jobs.length;
}

async function interruptJob(tx: RowsTransaction, jobUid: string): Promise<void> {
  const draft = { stream: streamOf('job', jobUid), origin: presuming(jobUid) };

  for (const { uid } of await tx.rows.run.findMany({ where: { jobUid, endedAt: null } })) {
    await tx.append(runEnded, {
      ...draft,
      data: { uid, failure: 'interrupted', exitCode: null, durationMs: null, usage: null },
      texts: { ...INTERRUPTED, answer: '', denials: '[]', changedFiles: '[]' },
    });
  }
  await tx.append(jobInterrupted, { ...draft, data: {}, texts: INTERRUPTED });
}

function presuming(jobUid: string): Origin {
  return { actor: 'dlg', authority: 'dlg', channel: 'import', correlation: jobUid };
}
