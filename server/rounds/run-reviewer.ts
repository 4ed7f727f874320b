import type { Agent } from '@/server/agents/types';
import type { Settings } from '@/server/config/settings';
import { addReply, replyPreparation, type PreparedReply } from '@/server/debate/add-reply';
import { loadDossier } from '@/server/debate/dossier';
import type { FinishedRun, RunningJob } from '@/server/jobs/types';
import { limits } from '@/server/limits';
import { composeFull } from '@/server/prompts/handoff/compose';
import { standingInDebate } from '@/server/prompts/standing/compose';
import { warmUpReader } from '@/server/reading/replies/warm-up';
import { watchingFiles } from '@/server/jobs/read-only-run';
import { occasionFor, recordHandoff } from './record-handoff';

export interface Review {
  problemId: number;
  agent: Agent;
  settings: Settings;
}

/** A failed run leaves no handoff and no reply: it is never taken for a review. */
export async function runReviewer(
  job: RunningJob,
  { problemId, agent, settings }: Review,
): Promise<FinishedRun> {
  const dossier = await job.store.readRows((db) => loadDossier(db, problemId));
  const standing = await job.store.readRows((db) => standingInDebate(db, job.project, dossier));
  const occasion = { ...occasionFor(dossier, settings, agent.name), standing };

  // A fresh process remembers nothing, so it always gets the full context.
  const composed = composeFull(occasion, agent);
  const order = await watchingFiles({
    agent,
    stage: 'review',
    prompt: composed.text,
    round: occasion.analysis.round,
    maxAnswerBytes: limits.runnerReplyBytes,
  });

  warmUpReader();
  const shown = { analysis: occasion.analysis.uid, asked: composed.asked };
  const { run } = await job.runAgent(
    order,
    async (tx, _run, reply?: PreparedReply) => {
      if (!reply) return;
      await recordHandoff(tx, occasion, composed, job.origin);
      await addReply(tx, reply);
    },
    (run) =>
      replyPreparation(settings, { problemId, reviewer: agent.name, body: run.answer, run }, shown),
  );
  return run;
}
