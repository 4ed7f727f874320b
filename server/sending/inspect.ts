import path from 'node:path';
import { splitCommand } from '@/server/command-words';
import { messageOf } from '@/server/errors';
import type { CheckPlace, RunningJob } from '@/server/jobs/types';
import type { Transaction } from '@/server/store/store';
import { appendToEach, type Batch } from './batch';
import { recordChanges } from './changes';
import { checksUnfinished, sendingChecked } from './events';
import { factsOf } from './local-facts';
import { secretsAround } from './secrets';

/** A diff that cannot be taken does not change how the work ended, so the reason is returned. */
export async function tryRecordingChanges(
  job: RunningJob,
  batch: Batch,
  carries?: number,
): Promise<string> {
  job.setPhase('Recording the changes');
  try {
    await recordChanges(job, batch[0].number, carries);
    return '';
  } catch (error) {
    const outcome = `The changes could not be recorded. ${messageOf(error)}`;
    job.print(`${outcome}\n`);
    return outcome;
  }
}

/** Before the changes are recorded, since a check may rewrite files. By default in the working directory. */
export async function runChecks(
  job: RunningJob,
  batch: Batch,
  site?: Omit<CheckPlace, 'timeoutMs'>,
): Promise<void> {
  const { store, origin } = job;
  const { start } = await store.read((db) => factsOf(db, batch[0]));
  if (!start) return;

  const place = { workdir: start.workdir, ...site, timeoutMs: start.checkTimeoutMs };
  for (const [position, command] of start.checks.entries()) {
    if (job.signal.aborted) return;
    job.setPhase(`Check ${position + 1} of ${start.checks.length}`);
    job.print(`\n$ ${command}\n`);

    const { output, ...result } = await job.runCheck(splitCommand(command), place);
    // A check that was cut short has found nothing out, so it must not read as failed.
    if (job.signal.aborted && !result.passed) return;

    const secrets = await secretsAround(store, batch[0]);
    await store.write(origin, (tx) =>
      appendToEach(tx, batch, sendingChecked, {
        data: { position, ...result },
        texts: { output: fromWorkdir(secrets.mask(output), place.workdir) },
      }),
    );
  }
}

/** As the job ends, so that the log accounts for every check that was due. */
export async function recordUnfinishedChecks(tx: Transaction, batch: Batch): Promise<void> {
  const [{ uid, byHand, outcome, agentSucceeded, plannedChecks }] = batch;
  if (!(byHand ? outcome === 'sent' : agentSucceeded)) return;

  const done = await tx.db.sendingCheck.count({ where: { sendingUid: uid } });
  const positions = [...Array(plannedChecks).keys()].slice(done);
  if (positions.length > 0)
    await appendToEach(tx, batch, checksUnfinished, { data: { positions } });
}

/** Paths from the working directory mean the same in the copy, in the person's tree and elsewhere. */
export function fromWorkdir(text: string, workdir: string): string {
  return text.replaceAll(`file://${workdir}/`, '').replaceAll(workdir + path.sep, '');
}
