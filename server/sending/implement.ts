import type { Agent } from '@/server/agents/types';
import type { Settings } from '@/server/config/settings';
import { failureOf } from '@/server/jobs/failure';
import { jobOrigin } from '@/server/jobs/origins';
import type { JobHandler, RunningJob } from '@/server/jobs/types';
import { limits } from '@/server/limits';
import { flagUnseenConflict } from '@/server/problems/conflicts';
import { problemOf } from '@/server/problems/find';
import { appendToEach, batchOfJob, type Batch } from './batch';
import { beginSendings, type SendRequest } from './begin';
import { checkpointBefore, recordChanges } from './changes';
import { conclusionFirst } from './conclusion-first';
import { sendingEnded, sendingReported } from './events';
import { inspectWork } from './inspect';
import type { Parcel } from './parcel';

/** Work for an agent, or the end of a sending that no process here carries out. */
export type Implementation =
  | { request: SendRequest; parcel: Parcel; agent: Agent; settings: Settings }
  | { batch: Batch; outcome: 'sent' | 'cancelled' };

export const implementHandler: JobHandler<Implementation> = {
  async onQueued(tx, _job, input) {
    if ('agent' in input)
      return void (await beginSendings(tx, input.parcel, input.settings, input.agent));

    await appendToEach(tx, input.batch, sendingEnded, { data: { outcome: input.outcome } });
    // Another copy's decision may have arrived while the brief was out.
    for (const sending of input.batch)
      await flagUnseenConflict(tx, await problemOf(tx.db, sending));
  },

  async work(job, input) {
    if ('batch' in input)
      return inspectWork(job, input.batch, { withChecks: input.outcome === 'sent' });

    const { request, parcel, agent } = input;
    const batch = (await job.store.read((db) => batchOfJob(db, job.uid))) as Batch;
    job.setPhase('Taking a checkpoint');
    await checkpointBefore(job, batch, { ...request, workdir: agent.workdir });

    job.setPhase('Implementing');
    try {
      await implement(job, batch, agent, parcel.text);
    } catch (error) {
      await inspectWork(job, batch, { withChecks: false });
      throw error;
    }
    return inspectWork(job, batch, { withChecks: true });
  },

  async onOrphaned({ project, store }, job) {
    const batch = await store.read((db) => batchOfJob(db, job.uid));
    if (batch) await recordChanges({ project, store, origin: jobOrigin(job.uid) }, batch[0].number);
  },

  async onEnded(tx, job, ending) {
    const batch = await batchOfJob(tx.db, job.uid);
    if (!batch || batch[0].outcome !== null) return;

    // Once the agent has finished, the work is there, whatever then happens to the checks.
    const outcome = ending === 'done' || batch[0].agentSucceeded ? 'sent' : ending;
    await appendToEach(tx, batch, sendingEnded, { data: { outcome } });
  },
};

/** The report is recorded with the end of the run, whether or not that succeeded. */
async function implement(
  job: RunningJob,
  batch: Batch,
  agent: Agent,
  prompt: string,
): Promise<void> {
  const { run } = await job.runAgent(
    { agent, stage: 'implement', prompt, round: null, maxAnswerBytes: limits.textBytes },
    (tx, { failure, messages, denials }) =>
      appendToEach(tx, batch, sendingReported, {
        data: { succeeded: failure === null },
        texts: {
          report: conclusionFirst(messages, messages.length - 1),
          denials: JSON.stringify(denials),
        },
      }),
  );
  if (run.failure) throw failureOf(run);
}
