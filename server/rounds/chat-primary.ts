import { requirements } from '@/machines/round/requirements';
import { primaryOf } from '@/server/agents/setup/participants';
import { readSettings } from '@/server/config/settings';
import { roundStateOf } from '@/server/debate/dossier';
import type { PrimaryStage } from '@/server/debate/events';
import { requireOutput, storeOutput, unreadOutputOf } from '@/server/debate/outputs';
import { followSettings } from '@/server/debate/panel';
import { LedgerError } from '@/server/errors';
import { requireNoJobOn } from '@/server/jobs/queries';
import type { Caller } from '@/server/problems/caller';
import { requireProblem } from '@/server/problems/find';
import type { Db } from '@/server/store/db';
import type { Problem } from '@/server/store/generated/client';
import { textOf } from '@/server/store/log';
import { issuePrompt, standingForTurn } from './primary';
import { faultIn, useOutput, type Outcome } from './read-output';

interface Step {
  problemId: number;
  stage: PrimaryStage;
}

export interface OutputView {
  id: number;
  stage: string;
  author: string;
  text: string;
  /** Null once an analysis or a final proposal has been made of it. */
  fault: { cause: string; json: string } | null;
}

/** The primary's prompt, for pasting into any chat window. */
export async function copyPrompt(
  { project, store, origin }: Caller,
  step: Step,
): Promise<{ text: string; bytes: number }> {
  const settings = readSettings(project);
  const standing = await standingForTurn({ project, store }, step.problemId, step.stage);
  return store.write(origin, async (tx) => {
    await requireReadyFor(tx.db, step);
    const { text } = await issuePrompt(tx, settings, { ...step, byHand: true }, standing);
    return { text, bytes: Buffer.byteLength(text) };
  });
}

/** The answer is kept even when it cannot be read. The outcome then says why. */
export async function pasteAnswer(
  caller: Caller,
  { text, ...step }: Step & { text: string },
): Promise<Outcome & { outputId: number }> {
  const settings = readSettings(caller.project);
  const primary = primaryOf(settings);

  const output = await caller.store.write(caller.origin, async (tx) => {
    const problem = await requireReadyFor(tx.db, step);
    await requireNoJobOn(tx.db, problem.uid);
    await followSettings(tx, settings, step.problemId);

    const prompt = await tx.db.prompt.findFirst({
      where: { problemUid: problem.uid, stage: step.stage, byHand: true },
      orderBy: { depth: 'desc' },
    });
    const author = primary?.kind === 'chat' ? primary.name : 'chat';
    return storeOutput(tx, problem, {
      stage: step.stage,
      author,
      text,
      prompt: prompt?.uid ?? null,
      run: null,
    });
  });

  return { ...(await useOutput(caller, output, text)), outputId: output.number };
}

/** Uses the person's mended JSON in place of an answer that could not be read. The answer stays. */
export async function repairOutput(
  caller: Caller,
  { outputId, json }: { outputId: number; json: string },
): Promise<{ warnings: string[] }> {
  const output = await caller.store.read((db) => requireOutput(db, outputId));

  const outcome = await useOutput(caller, output, json, {
    repaired: true,
    async first({ db }) {
      await requireNoJobOn(db, output.problemUid);
      if ((await unreadOutputOf(db, { uid: output.problemUid }))?.uid === output.uid) return;

      const message = 'This answer has already been used, or the primary has answered again since.';
      throw new LedgerError('stale', message, 'Go on from the latest analysis.');
    },
  });
  if (outcome.ok) return { warnings: outcome.warnings };
  throw new LedgerError('invalid_input', outcome.cause, 'Correct the JSON and try again.');
}

export async function outputView(db: Db, outputId: number): Promise<OutputView> {
  const output = await requireOutput(db, outputId);
  const text = await textOf(db, output.eventId, 'output');
  const { number: id, stage, author, used } = output;
  return { id, stage, author, text, fault: used ? null : faultIn(output, text) };
}

async function requireReadyFor(db: Db, { problemId, stage }: Step): Promise<Problem> {
  const problem = await requireProblem(db, problemId);
  const { holds, reason, fix } = requirements.hasAnalysis;
  if (stage === 'analyse' || holds((await roundStateOf(db, problem)).context)) return problem;
  throw new LedgerError('refused', reason, fix);
}
