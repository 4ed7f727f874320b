import { resolveImplementer } from '@/server/agents/setup/resolve';
import type { Agent } from '@/server/agents/types';
import { readSettings } from '@/server/config/settings';
import { failureOf } from '@/server/jobs/failure';
import type { RunningJob } from '@/server/jobs/types';
import { limits } from '@/server/limits';
import type { FlowCaller } from '@/server/rounds/caller';
import { appendToEach, type Batch } from './batch';
import { beginSendings, type SendRequest } from './begin';
import { checkpointBefore } from './changes';
import { conclusionFirst } from './conclusion-first';
import { sendingReported } from './events';
import { inspectWork } from './inspect';
import { launcherEnvironment } from './launcher';
import { packParcel, requireShown } from './parcel';
import { finishInterruptedReverts } from './record-revert';

/** Has an agent implement the approved briefs. Without `agent`, that is the primary. */
export async function send(
  caller: FlowCaller,
  request: SendRequest & { agent?: string; model?: string },
): Promise<{ jobId: string }> {
  const { project, store, jobs, origin } = caller;
  await finishInterruptedReverts(caller);

  const parcel = await store.read((db) => packParcel(db, request.problemIds));
  requireShown(parcel, request.digest);

  const agent = await resolveImplementer(project, request.agent, request.model);
  const env = await launcherEnvironment(project);
  const { workdir } = agent;
  const settings = { ...readSettings(project), workdir };
  let batch: Batch;

  return jobs.start(origin, {
    kind: 'implement',
    problems: parcel.items.map(({ problem }) => problem.uid),
    writesIn: workdir,
    async onQueued(tx) {
      batch = await beginSendings(tx, parcel, settings, agent);
    },
    async work(job) {
      job.setPhase('Taking a checkpoint');
      await checkpointBefore({ ...caller, origin: job.origin }, batch, { ...request, workdir });

      job.setPhase('Implementing');
      try {
        await implement(job, batch, { ...agent, env }, parcel.text);
      } catch (error) {
        await inspectWork(caller, job, batch, { withChecks: false });
        throw error;
      }
      return inspectWork(caller, job, batch, { withChecks: true });
    },
  });
}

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
