import { resolveReviewer } from '@/server/agents/setup/resolve';
import type { Agent } from '@/server/agents/types';
import { LedgerError } from '@/server/errors';
import { failureOf } from '@/server/jobs/failure';
import type { JobHandler } from '@/server/jobs/types';
import { limits } from '@/server/limits';
import type { Db } from '@/server/store/db';
import type { Sending } from '@/server/store/generated/client';
import type { Transaction } from '@/server/store/store';
import type { JobCaller } from '@/server/jobs/caller';
import { fenced, lines, paragraphs, quoted, section } from '@/server/prompts/text';
import { watchingFiles } from '@/server/jobs/read-only-run';
import { appendToEach, batchOf, requireSending, type Batch } from './batch';
import { changesOf, diffOf, type ChangeSummary } from './changes';
import compareTask from '@/server/prompts/compare.md?raw';
import { conclusionFirst } from './conclusion-first';
import { sendingCompared } from './events';
import { sentParcel } from './parcel';

const VERDICT_LINE = /^\W{0,12}(Verdict\W{1,8})?(MATCHES|DIFFERS|CANNOT TELL)\b/m;

interface Comparing {
  sendingId: number;
  reviewer: string;
}

interface Comparison {
  batch: Batch;
  prompt: string;
  agent: Agent;
}

/** The implementer's report is left out, so that the reviewer judges the work and not the claim. */
export async function comparisonPrompt(db: Db, sendingId: number): Promise<string> {
  const batch = await batchOf(db, sendingId);
  const { files } = await requireChanges(db, batch[0]);
  const omitted = files.filter(({ inDiff }) => !inDiff);

  const prompt = paragraphs(
    compareTask.trim(),
    section('The brief', fenced((await sentParcel(db, batch)).text)),
    section('The diff', fenced(await diffOf(db, batch[0]))),
    section(
      'Also changed, but too large for the diff',
      lines(omitted.map(({ path }) => `- ${quoted(path)}`)),
    ),
  );
  return `${prompt}\n`;
}

export async function startComparison(
  { project, store, jobs, origin }: JobCaller,
  { sendingId, reviewer, model }: Comparing & { model?: string },
): Promise<{ jobId: string }> {
  const batch = await store.read((db) => batchOf(db, sendingId));
  const prompt = await store.read((db) => comparisonPrompt(db, sendingId));
  const agent = await resolveReviewer(project, reviewer, model);

  return jobs.start<Comparison>(origin, {
    kind: 'compare',
    problems: batch.map(({ problemUid }) => problemUid),
    reviewer: agent.name,
    input: { batch, prompt, agent },
  });
}

export const compareHandler: JobHandler<Comparison> = {
  async work(job, { batch, prompt, agent }) {
    const order = await watchingFiles({
      agent,
      stage: 'compare',
      prompt,
      round: null,
      maxAnswerBytes: limits.runnerReplyBytes,
    });

    const { run } = await job.runAgent(order, async (tx, { failure, messages, truncated }) => {
      if (failure) return;
      const verdict = messages.findLastIndex((message) => VERDICT_LINE.test(message));
      const answer = conclusionFirst(messages, verdict === -1 ? messages.length - 1 : verdict);
      await appendToEach(tx, batch, sendingCompared, { data: { truncated }, texts: { answer } });
    });
    if (run.failure) throw failureOf(run);
  },
};

/** The words are the reviewer's, whoever pastes them. */
export async function pasteComparison(
  tx: Transaction,
  { sendingId, reviewer, answer }: Comparing & { answer: string },
): Promise<void> {
  await requireChanges(tx.db, await requireSending(tx.db, sendingId));

  await appendToEach(tx, await batchOf(tx.db, sendingId), sendingCompared, {
    data: { truncated: false },
    texts: { answer },
    origin: { actor: reviewer, authority: 'agent' },
  });
}

async function requireChanges(db: Db, sending: Sending): Promise<ChangeSummary> {
  const changes = await changesOf(db, sending);
  if (changes && changes.files.length > 0) return changes;

  throw new LedgerError(
    'refused',
    'That implementation has no diff to compare with the brief.',
    'Compare one that has ended and changed files.',
  );
}
