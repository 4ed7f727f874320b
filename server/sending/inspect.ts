import { split } from 'shlex';
import { messageOf } from '@/server/errors';
import type { RunningJob } from '@/server/jobs/types';
import { appendToEach, type Batch } from './batch';
import { recordChanges } from './changes';
import { sendingChecked } from './events';
import { factsOf } from './local-facts';

/**
 * Records what was built, however the work ended. A diff that cannot be taken does not change that
 * ending, so the reason is returned as the job's outcome.
 */
export async function inspectWork(
  job: RunningJob,
  batch: Batch,
  { withChecks }: { withChecks: boolean },
): Promise<string> {
  let outcome = '';

  job.setPhase('Recording the changes');
  try {
    await recordChanges(job, batch[0].number);
  } catch (error) {
    outcome = `The changes could not be recorded. ${messageOf(error)}`;
    job.print(`${outcome}\n`);
  }

  if (withChecks) await runChecks(job, batch);
  return outcome;
}

async function runChecks(job: RunningJob, batch: Batch): Promise<void> {
  const { store, origin } = job;
  const { start } = await store.read((db) => factsOf(db, batch[0]));
  if (!start) return;

  for (const [position, command] of start.checks.entries()) {
    if (job.signal.aborted) return;
    job.setPhase(`Check ${position + 1} of ${start.checks.length}`);
    job.print(`\n$ ${command}\n`);

    const { output, ...result } = await job.runCheck(
      split(command),
      start.workdir,
      start.checkTimeoutMs,
    );
    // A check that was cut short has found nothing out, so it must not read as failed.
    if (job.signal.aborted && !result.passed) return;

    await store.write(origin, (tx) =>
      appendToEach(tx, batch, sendingChecked, { data: { position, ...result }, texts: { output } }),
    );
  }
}
