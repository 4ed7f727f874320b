import { NO_MODEL } from '@/server/agents/models/choice';
import { primaryOf } from '@/server/agents/setup/participants';
import { seenFrom } from '@/server/config/locate';
import { readSettings } from '@/server/config/settings';
import { skipReviewer } from '@/server/debate/panel';
import type { JobCaller } from '@/server/jobs/caller';
import { jobQueued, runStarted } from '@/server/jobs/events';
import { resumeCycle } from '@/server/rounds/cycle/start';
import { startPrimary } from '@/server/rounds/primary';
import { startReview } from '@/server/rounds/review';
import { batchOfJob, type Batch } from '@/server/sending/batch';
import type { SendRequest } from '@/server/sending/begin';
import { factsOf } from '@/server/sending/local-facts';
import { startWorkReview } from '@/server/sending/review';
import { send } from '@/server/sending/send';
import { streamOf } from '@/server/store/event';
import { localFactsOf } from '@/server/store/log';
import type { Rows } from '@/server/store/rows';
import type { LimitedRun } from './limited-run';

/**
 * Asks again for the work of a run, by the command that asked the first time. So every guard holds
 * as it would for a click: a brief, for one, goes out only if it is still the text that was shown.
 */
export async function repeat(
  asker: JobCaller,
  { run, job, problem }: LimitedRun,
  agent: string,
): Promise<{ jobId: string }> {
  const { store, origin } = asker;
  const problemId = problem.number;
  const model = agent === run.agent ? (run.model ?? NO_MODEL) : undefined;

  const { toRepeat, batch, workdir } = await store.read(async (db) => {
    const batch = await batchOfJob(db, job.uid);
    const queued = await factsOfJob<{ toRepeat?: object }>(db, job.uid, jobQueued.type);
    return { toRepeat: queued?.toRepeat, batch, workdir: await workdirOf(db, job.uid, batch) };
  });
  // It goes on in the worktree that it was asked for in, wherever this process runs.
  const project = workdir ? await seenFrom(asker.project, workdir) : asker.project;
  const caller = { ...asker, project };
  const settings = readSettings(project);

  if (run.stage === 'implement')
    return send(caller, { ...(toRepeat as SendRequest), agent, model });

  if (run.stage === 'compare') {
    const sendingId = batch?.[0].number ?? (toRepeat as { sendingId: number }).sendingId;
    return startWorkReview(caller, { sendingId, reviewers: [agent] });
  }

  if (run.stage === 'review') {
    const started = await startReview(caller, { ...toRepeat, problemId, reviewer: agent, model });
    if (agent !== run.agent)
      await store.write(origin, (tx) =>
        skipReviewer(tx, settings, { problemId, reviewer: run.agent }),
      );
    return started;
  }

  if (run.stage === 'propose') return resumeCycle(caller, { problemId });

  const analyst = { model, standIn: agent === primaryOf(settings)?.name ? undefined : agent };
  return job.kind === 'cycle'
    ? resumeCycle(caller, { problemId, analyst })
    : startPrimary(caller, run.stage, { problemId, ...analyst });
}

/** An implementer's own working directory is its private copy. */
async function workdirOf(
  db: Rows,
  jobUid: string,
  batch: Batch | null,
): Promise<string | undefined> {
  if (batch) return (await factsOf(db, batch[0])).start?.workdir;
  return (await factsOfJob<{ workdir: string }>(db, jobUid, runStarted.type))?.workdir;
}

async function factsOfJob<Facts>(db: Rows, jobUid: string, type: string): Promise<Facts | null> {
  const event = await db.event.findFirst({ where: { stream: streamOf('job', jobUid), type } });
  return event && localFactsOf<Facts>(db, event.id);
}
