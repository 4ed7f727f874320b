import { resolveReviewer } from '@/server/agents/setup/resolve';
import { readSettings } from '@/server/config/settings';
import { addReply, replyPreparation, type NewReply } from '@/server/debate/add-reply';
import { loadDossier, type StoredReceipt } from '@/server/debate/dossier';
import { followSettings } from '@/server/debate/panel';
import { handoffStateOf } from '@/server/debate/views/reviewers';
import { failureOf } from '@/server/jobs/failure';
import type { JobCaller } from '@/server/jobs/caller';
import { untilOver } from '@/server/jobs/leases';
import type { JobHandler } from '@/server/jobs/types';
import type { Caller } from '@/server/problems/caller';
import { writePrepared } from '@/server/store/prepared';
import { occasionFor } from './record-handoff';
import { runReviewer, type Review } from './run-reviewer';

interface ReviewRequest {
  problemId: number;
  reviewer: string;
  model?: string;
  /** In place of the time limit in the settings. */
  timeoutMs?: number;
  /** In place of the reviewer's saved one. */
  focus?: string;
  /** Its reviews of an earlier version that are under way. They are heard out first. */
  follows?: string[];
}

type ReviewInTurn = Review & Pick<ReviewRequest, 'follows'>;

/** One reviewer's runner, alone. Other reviewers may run beside it. */
export async function startReview(
  caller: JobCaller,
  { problemId, reviewer, model, timeoutMs, focus, follows }: ReviewRequest,
): Promise<{ jobId: string }> {
  const saved = readSettings(caller.project);
  const settings = focus ? { ...saved, reviewer_focus: { [reviewer]: focus } } : saved;
  const dossier = await caller.store.readRows((db) => loadDossier(db, problemId));
  const { name } = occasionFor(dossier, settings, reviewer).to;
  const resolved = await resolveReviewer(caller.project, name, model);
  const agent = { ...resolved, timeoutMs: timeoutMs ?? resolved.timeoutMs };

  return caller.jobs.start<ReviewInTurn>(caller.origin, {
    kind: 'review',
    problems: [dossier.problem.uid],
    reviewer: name,
    follows,
    toRepeat: { focus, timeoutMs },
    input: { problemId, agent, settings, follows },
  });
}

export const reviewHandler: JobHandler<ReviewInTurn> = {
  onQueued: (tx, _job, { settings, problemId }) => followSettings(tx, settings, problemId),
  async work(job, { follows = [], ...review }) {
    if (follows.length > 0) {
      job.setPhase('Waiting for its review of the version before');
      await untilOver(job, follows);
      const dossier = await job.store.readRows((db) => loadDossier(db, review.problemId));
      if (handoffStateOf(dossier, review.agent.name) === 'replied')
        return 'It had reviewed this version by then.';
      job.setPhase('Reviewing');
    }
    const run = await runReviewer(job, review);
    if (run.failure) throw failureOf(run);
  },
};

export function pasteReply(
  caller: Caller,
  reply: Omit<NewReply, 'run'>,
): Promise<{ replyId: number; receipt: StoredReceipt }> {
  const settings = readSettings(caller.project);
  return writePrepared(caller, replyPreparation(settings, reply), async (tx, prepared) => {
    await followSettings(tx, settings, reply.problemId);
    return addReply(tx, prepared);
  });
}
