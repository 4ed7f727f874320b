import { randomUUID } from 'node:crypto';
import { resolveAnalyst } from '@/server/agents/setup/resolve';
import type { Agent } from '@/server/agents/types';
import { readSettings, type Settings } from '@/server/config/settings';
import { loadDossier, roundStateOf } from '@/server/debate/dossier';
import {
  primaryStarted,
  primaryStopped,
  promptIssued,
  type PrimaryStage,
} from '@/server/debate/events';
import { storeOutput } from '@/server/debate/outputs';
import { followSettings } from '@/server/debate/panel';
import { LedgerError } from '@/server/errors';
import { failureOf } from '@/server/jobs/failure';
import type { JobHandler, JobRef, RunningJob } from '@/server/jobs/types';
import { limits } from '@/server/limits';
import type { Caller } from '@/server/problems/caller';
import { requireProblem, streamOfProblem } from '@/server/problems/find';
import { precedentsSent } from '@/server/search/events';
import { noteShown } from '@/server/search/shown-decisions';
import type { RowsTransaction, Transaction } from '@/server/store/store';
import type { JobCaller } from '@/server/jobs/caller';
import { primaryPrompt } from '@/server/prompts/primary/compose';
import { NOTHING_STANDS, standingInDebate, type Standing } from '@/server/prompts/standing/compose';
import { watchingFiles } from '@/server/jobs/read-only-run';
import { useOutput } from './read-output';

export interface IssuedPrompt {
  uid: string;
  text: string;
  /** The round that its answer belongs to. */
  round: number;
}

/** One turn of the primary. A job fixes these when it starts, whatever is configured later. */
export interface Turn {
  problem: { uid: string; number: number };
  stage: PrimaryStage;
  agent: Agent;
  settings: Settings;
  /** The person has not been asked yet, so a question that the answer leaves out still waits. */
  keepsQuestions?: boolean;
}

export async function startPrimary(
  caller: JobCaller,
  stage: PrimaryStage,
  { problemId, ...who }: { problemId: number; model?: string; standIn?: string },
): Promise<{ jobId: string }> {
  const problem = await caller.store.read((db) => requireProblem(db, problemId));
  const agent = await resolveAnalyst(caller.project, who);
  const turn = { problem, stage, agent, settings: readSettings(caller.project) };

  return caller.jobs.start<Turn>(caller.origin, {
    kind: stage,
    problems: [problem.uid],
    input: turn,
  });
}

export const turnHandler: JobHandler<Turn> = {
  onQueued: beginTurn,
  work: takeTurn,
  onEnded: endTurn,
};

export async function beginTurn(
  tx: RowsTransaction,
  job: JobRef,
  { problem, stage }: Turn,
): Promise<void> {
  await tx.append(primaryStarted, {
    stream: streamOfProblem(problem),
    data: { job: job.uid, stage },
  });
}

/** However a job ends, a crash included, the problem must not be left waiting for the primary. */
export async function endTurn(tx: Transaction, job: JobRef): Promise<void> {
  for (const uid of job.problems) {
    const { context } = await roundStateOf(tx.db, { uid });
    if (context.job !== job.uid) continue;
    await tx.append(primaryStopped, { stream: streamOfProblem({ uid }), data: { job: job.uid } });
  }
}

/** Runs the primary once. Throws if it fails, or if nothing can be made of its answer. */
export async function takeTurn(job: RunningJob, turn: Turn): Promise<void> {
  const { problem, stage, agent, settings } = turn;
  const standing = await standingForTurn(job, problem.number, stage);
  const prompt = await job.store.write(job.origin, (tx) =>
    issuePrompt(tx, settings, { problemId: problem.number, stage, byHand: false }, standing),
  );

  const order = {
    agent,
    stage,
    prompt: prompt.text,
    round: prompt.round,
    maxAnswerBytes: limits.textBytes,
  };
  const { run, recorded: output } = await job.runAgent(
    await watchingFiles(order),
    async (tx, finished) => {
      if (finished.failure) return null;
      return storeOutput(tx, problem, {
        stage,
        author: agent.name,
        text: finished.answer,
        prompt: prompt.uid,
        run: finished.uid,
      });
    },
  );
  if (!output) throw failureOf(run);

  // A final proposal is selected on the authority of whoever asked for it.
  const origin = { ...job.askedBy, channel: job.origin.channel, correlation: job.uid };
  const outcome = await useOutput({ ...job, origin }, output, run.answer, {
    run,
    settings,
    workdir: agent.workdir,
    keepsQuestions: turn.keepsQuestions,
  });
  if (outcome.ok) return;

  throw new LedgerError(
    'agent_failed',
    `${agent.name} answered, but the answer could not be used. ${outcome.cause}`,
    'The answer is saved. Repair its JSON in the workspace, or run the step again.',
  );
}

/** A final proposal adds nothing to the debate, so it is told of no other decision. */
export function standingForTurn(
  { project, store }: Pick<Caller, 'project' | 'store'>,
  problemId: number,
  stage: PrimaryStage,
): Promise<Standing> {
  if (stage !== 'analyse') return Promise.resolve(NOTHING_STANDS);
  return store.readRows(async (db) =>
    standingInDebate(db, project, await loadDossier(db, problemId), { withTitles: true }),
  );
}

/** Records the prompt with what it holds, so that anything arriving from now on stays new. */
export async function issuePrompt(
  tx: Transaction,
  settings: Settings,
  { problemId, stage, byHand }: { problemId: number; stage: PrimaryStage; byHand: boolean },
  standing: Standing,
): Promise<IssuedPrompt> {
  await followSettings(tx, settings, problemId);
  const dossier = await loadDossier(tx.db, problemId);
  const { text, ...coverage } = await primaryPrompt(tx.db, dossier, settings, stage, standing);

  const uid = randomUUID();
  const stream = streamOfProblem(dossier.problem);
  await tx.append(promptIssued, {
    stream,
    data: { uid, stage, byHand, ...coverage },
    texts: { prompt: text },
  });
  const records = standing.entries.map((entry) => entry.uid);
  if (records.length > 0)
    await tx.append(precedentsSent, { stream, data: { prompt: uid, records } });
  await noteShown(tx, dossier.problem, [...standing.entries, ...standing.titles]);
  return { uid, text, round: dossier.analyses.length + (stage === 'analyse' ? 1 : 0) };
}
