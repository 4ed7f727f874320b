import { resolveReviewer } from '@/server/agents/setup/resolve';
import type { Agent } from '@/server/agents/types';
import { entryFor } from '@/server/config/reviewer-names';
import type { Project } from '@/server/config/project';
import { readSettings, type Settings } from '@/server/config/settings';
import { inCopy } from '@/server/copies/agent-in-copy';
import type { Copy } from '@/server/copies/layout';
import {
  addReply,
  replyPreparation,
  type NewReply,
  type PreparedReply,
} from '@/server/debate/add-reply';
import { loadDossier, type Dossier } from '@/server/debate/dossier';
import { reviewerViews } from '@/server/debate/views/reviewers';
import { LedgerError, messageOf } from '@/server/errors';
import { isFolder } from '@/server/folders';
import type { JobCaller } from '@/server/jobs/caller';
import { failureOf } from '@/server/jobs/failure';
import { watchingFiles } from '@/server/jobs/read-only-run';
import type { JobHandler, RunningJob } from '@/server/jobs/types';
import { withoutHome } from '@/server/jobs/without-home';
import { limits } from '@/server/limits';
import type { Caller } from '@/server/problems/caller';
import { problemOf } from '@/server/problems/find';
import { focusSection } from '@/server/prompts/focus';
import type { Db } from '@/server/store/db';
import { writePrepared, type Preparation } from '@/server/store/prepared';
import type { Transaction } from '@/server/store/store';
import { appendToEach, batchOf, type Batch } from './batch';
import { changesOf } from './changes';
import { reviewAsked, reviewFailed } from './events';
import { factsOf } from './local-facts';
import { reviewPrompt, type ReviewPrompt } from './review-prompt';
import { secretsAround } from './secrets';

interface WorkToReview {
  sendingId: number;
  settings: Settings;
  /** Where the work is, if that is not the person's tree. */
  copy: Copy | null;
  /** By default, all that can. */
  reviewers?: string[];
}

/** What each reviewer is given, and the problems on whose boards its reply goes. */
interface Occasion extends ReviewPrompt {
  batch: Batch;
  problems: { problemId: number; sending: string }[];
}

/** The problem's reviewers that have an approved runner. */
export function runnersOn(dossier: Dossier, settings: Settings): string[] {
  return reviewerViews(dossier, settings)
    .filter(({ onPanel, runner }) => onPanel && runner === 'approved')
    .map(({ name }) => name);
}

/** Side by side, and blind. It never throws for a review that fails: that is recorded, and returned. */
export async function reviewWork(job: RunningJob, work: WorkToReview): Promise<string[]> {
  const { store, origin } = job;
  const { sendingId, settings } = work;
  const [sending] = await store.read((db) => batchOf(db, sendingId));
  if (!(await store.read((db) => changesOf(db, sending)))?.files.length) return [];

  job.setPhase('Reviewing the work');
  const occasion = await store.read((db) => occasionFor(db, job.project, sendingId));
  const dossier = await store.read(async (db) =>
    loadDossier(db, (await problemOf(db, sending)).number),
  );

  const reviewers = work.reviewers ?? runnersOn(dossier, settings);
  await store.write(origin, async (tx) => {
    for (const reviewer of reviewers)
      await appendToEach(tx, occasion.batch, reviewAsked, { data: { reviewer } });
  });

  const attempts = reviewers.map(async (reviewer) => {
    try {
      await runReviewer(job, occasion, await agentFor(job, reviewer, work), settings);
      return [];
    } catch (error) {
      const reason = withoutHome(messageOf(error));
      await store.write(origin, (tx) =>
        appendToEach(tx, occasion.batch, reviewFailed, { data: { reviewer }, texts: { reason } }),
      );
      return [`Not reviewed by ${reviewer}: ${reason}`];
    }
  });
  return (await Promise.all(attempts)).flat();
}

/** A review of work that has ended, in a job of its own. */
export async function startWorkReview(
  { project, store, jobs, origin }: JobCaller,
  { sendingId, reviewers }: { sendingId: number; reviewers?: string[] },
): Promise<{ jobId: string }> {
  const { batch, problems } = await store.read((db) => occasionFor(db, project, sendingId));
  const { start } = await store.read((db) => factsOf(db, batch[0]));
  const settings = settingsAt(readSettings(project), start?.workdir);

  const dossier = await store.read((db) => loadDossier(db, problems[0]?.problemId ?? 0));
  const chosen = reviewers ?? runnersOn(dossier, settings);
  const agents = await Promise.all(chosen.map((name) => resolveReviewer(project, name)));
  if (agents.length === 0) throw noRunner();

  return jobs.start<WorkToReview>(origin, {
    kind: 'compare',
    toRepeat: { sendingId },
    problems: batch.map(({ problemUid }) => problemUid),
    input: {
      sendingId,
      settings,
      copy: null,
      reviewers: [...new Set(agents.map(({ name }) => name))],
    },
  });
}

export const workReviewHandler: JobHandler<WorkToReview> = {
  async work(job, work) {
    const failures = await reviewWork(job, work);
    if (failures.length < (work.reviewers?.length ?? 0)) return failures.join(' ');
    throw new LedgerError(
      'agent_failed',
      failures.join(' '),
      'Ask again, or review by copy and paste.',
    );
  },
};

/** The words are the reviewer's, whoever pastes them. */
export async function pasteWorkReview(
  caller: Caller,
  { sendingId, reviewer, body }: { sendingId: number; reviewer: string; body: string },
): Promise<void> {
  const { project, store } = caller;
  const occasion = await store.read((db) => occasionFor(db, project, sendingId));
  const { start } = await store.read((db) => factsOf(db, occasion.batch[0]));

  const settings = settingsAt(readSettings(project), start?.workdir);
  await writePrepared(caller, readingOf(occasion, settings, { reviewer, body }), addReplies);
}

async function occasionFor(db: Db, project: Project, sendingId: number): Promise<Occasion> {
  const batch = await batchOf(db, sendingId);
  const problems = [];
  for (const sending of batch)
    problems.push({ problemId: (await problemOf(db, sending)).number, sending: sending.uid });
  return { ...(await reviewPrompt(db, project, sendingId)), batch, problems };
}

async function agentFor(
  { project }: RunningJob,
  reviewer: string,
  { settings, copy }: WorkToReview,
): Promise<Agent> {
  const agent = { ...(await resolveReviewer(project, reviewer)), workdir: settings.workdir };
  return copy ? inCopy(agent, copy) : agent;
}

async function runReviewer(
  job: RunningJob,
  occasion: Occasion,
  agent: Agent,
  settings: Settings,
): Promise<void> {
  const order = await watchingFiles({
    agent,
    stage: 'compare',
    prompt: withFocus(occasion.text, entryFor(settings.reviewer_focus, agent.name)),
    round: null,
    maxAnswerBytes: limits.runnerReplyBytes,
    findSecrets: () => secretsAround(job.store, occasion.batch[0]),
  });

  const { run } = await job.runAgent(
    order,
    (tx, _run, replies?: PreparedReply[]) => addReplies(tx, replies ?? []),
    (run) =>
      readingOf(occasion, settingsAt(settings, agent.workdir), {
        reviewer: agent.name,
        body: run.answer,
        run,
      }),
  );
  if (run.failure) throw failureOf(run);
}

function withFocus(prompt: string, focus: string | null): string {
  return focus ? `${prompt}\n${focusSection(focus)}\n` : prompt;
}

function readingOf(
  { problems, asked }: Occasion,
  settings: Settings,
  reply: Omit<NewReply, 'problemId'>,
): Preparation<PreparedReply[], unknown[]> {
  const each: Preparation<PreparedReply>[] = problems.map((problem) =>
    replyPreparation(settings, { ...reply, ...problem }, { analysis: null, asked }),
  );
  return {
    basis: (rows) => Promise.all(each.map((one) => one.basis(rows))),
    prepare: (bases) => Promise.all(each.map((one, index) => one.prepare(bases[index]))),
  };
}

async function addReplies(tx: Transaction, replies: PreparedReply[]): Promise<void> {
  for (const reply of replies) await addReply(tx, reply);
}

/** Quotes are checked where the work is. */
function settingsAt(settings: Settings, workdir: string | undefined): Settings {
  return workdir && isFolder(workdir) ? { ...settings, workdir } : settings;
}

function noRunner(): LedgerError {
  return new LedgerError(
    'not_configured',
    'No reviewer of this problem has an approved runner.',
    'Give one a runner, or review by copy and paste in the workspace.',
  );
}
