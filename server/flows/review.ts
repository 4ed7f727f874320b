import { resolveReviewer } from '@/server/agents/setup/resolve';
import { readSettings } from '@/server/config/settings';
import { addReply } from '@/server/debate/add-reply';
import { loadDossier, type StoredReceipt } from '@/server/debate/dossier';
import { followSettings } from '@/server/debate/panel';
import { failureOf } from '@/server/jobs/failure';
import type { FlowCaller } from './caller';
import { resumeIfReady } from './cycle/resume';
import { occasionFor } from './handoffs/handoff';
import { runReviewer } from './run-reviewer';

/** One reviewer's runner, alone. Other reviewers may run beside it. */
export async function startReview(
  caller: FlowCaller,
  { problemId, reviewer, model }: { problemId: number; reviewer: string; model?: string },
): Promise<{ jobId: string }> {
  const settings = readSettings(caller.project);
  const dossier = await caller.store.read((db) => loadDossier(db, problemId));
  const { name } = occasionFor(dossier, settings, reviewer).to;
  const agent = await resolveReviewer(caller.project, name, model);

  return caller.jobs.start(caller.origin, {
    kind: 'review',
    problems: [dossier.problem.uid],
    reviewer: name,
    onQueued: (tx) => followSettings(tx, settings, problemId),
    async work(job) {
      const run = await runReviewer(caller, job, { problemId, agent, settings });
      if (run.failure) throw failureOf(run);
      await resumeIfReady(caller, problemId);
    },
  });
}

/** `resumedJobId` is set when automatic rounds were waiting for just this reply. */
export async function pasteReply(
  caller: FlowCaller,
  reply: { problemId: number; reviewer: string; body: string },
): Promise<{ replyId: number; receipt: StoredReceipt; resumedJobId: string | null }> {
  const settings = readSettings(caller.project);
  const stored = await caller.store.write(caller.origin, async (tx) => {
    await followSettings(tx, settings, reply.problemId);
    return addReply(tx, settings, reply);
  });
  return { ...stored, resumedJobId: await resumeIfReady(caller, reply.problemId) };
}
