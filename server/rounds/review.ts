import { resolveReviewer } from '@/server/agents/setup/resolve';
import { readSettings } from '@/server/config/settings';
import { addReply, type NewReply } from '@/server/debate/add-reply';
import { loadDossier, type StoredReceipt } from '@/server/debate/dossier';
import { followSettings } from '@/server/debate/panel';
import { failureOf } from '@/server/jobs/failure';
import type { FlowCaller } from './caller';
import { resumeIfReady } from './cycle/resume';
import { occasionFor } from './handoff';
import { runReviewer } from './run-reviewer';

interface ReviewRequest {
  problemId: number;
  reviewer: string;
  model?: string;
  /** In place of the time limit in the settings. */
  timeoutMs?: number;
}

/** One reviewer's runner, alone. Other reviewers may run beside it. */
export async function startReview(
  caller: FlowCaller,
  { problemId, reviewer, model, timeoutMs }: ReviewRequest,
): Promise<{ jobId: string }> {
  const settings = readSettings(caller.project);
  const dossier = await caller.store.read((db) => loadDossier(db, problemId));
  const { name } = occasionFor(dossier, settings, reviewer).to;
  const resolved = await resolveReviewer(caller.project, name, model);
  const agent = { ...resolved, timeoutMs: timeoutMs ?? resolved.timeoutMs };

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
  reply: Omit<NewReply, 'run'>,
): Promise<{ replyId: number; receipt: StoredReceipt; resumedJobId: string | null }> {
  const settings = readSettings(caller.project);
  const stored = await caller.store.write(caller.origin, async (tx) => {
    await followSettings(tx, settings, reply.problemId);
    return addReply(tx, settings, reply);
  });
  return { ...stored, resumedJobId: await resumeIfReady(caller, reply.problemId) };
}
