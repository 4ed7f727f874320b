import { saltedLocally } from '@/server/config/local-salt';
import type { Project } from '@/server/config/project';
import { loadDossier } from '@/server/debate/dossier';
import { addAlternative } from '@/server/problems/alternatives';
import type { Caller } from '@/server/problems/caller';
import type { Quote } from '@/server/problems/quotes/types';
import type { SeenDecision } from '@/server/problems/seen';
import { selectAlternative } from '@/server/problems/selection';
import { createProblem, type NewProblem } from '@/server/problems/tree';
import { writePrepared } from '@/server/store/prepared';
import type { Rows } from '@/server/store/rows';
import type { Transaction } from '@/server/store/store';
import { briefFor, recordApproval, type Brief } from './approve';
import { checkingQuotes, quotesBehind, surroundingsOf } from './surroundings';

/** A decision that the person has already made, on a new problem or an existing one. */
export interface QuickDecision {
  problem: NewProblem | { problemId: number };
  decision: { title: string; description: string };
  rationale: string;
  seen?: SeenDecision;
}

export async function previewDecision(
  { project, store, origin }: Caller,
  input: QuickDecision,
): Promise<Brief> {
  const quotes = await store.readRows((rows) => quotesFor(rows, input));
  const surroundings = await surroundingsOf(project, quotes);
  const opening = await uidOpeningFor(project, input);

  return store.rehearse(origin, async (tx) =>
    briefFor(await loadDossier(tx.db, await select(tx, input, opening)), '', '', surroundings),
  );
}

/** The alternative that is about to be added and selected has no evidence of its own. */
async function quotesFor(rows: Rows, { problem }: QuickDecision): Promise<Quote[]> {
  if (!('problemId' in problem)) return [];
  return quotesBehind({ ...(await loadDossier(rows, problem.problemId)), selected: null });
}

/** Creates, selects and approves, all or nothing. */
export async function decideNow(
  caller: Caller,
  {
    digest,
    nothingToBuild,
    supersede,
    ...input
  }: QuickDecision & { digest: string; nothingToBuild?: boolean; supersede?: string[] },
): Promise<{ problemId: number; approvalId: number; digest: string }> {
  const quotes = checkingQuotes(caller, (rows) => quotesFor(rows, input));
  const opening = await uidOpeningFor(caller.project, input);

  return writePrepared(caller, quotes, async (tx, checked) => {
    const problemId = await select(tx, input, opening);
    return {
      problemId,
      ...(await recordApproval(tx, checked, { problemId, digest, nothingToBuild, supersede })),
    };
  });
}

/** A brief's work log is named by it, so a new problem's must be the same as in its preview. */
async function uidOpeningFor(
  project: Project,
  { problem, decision }: QuickDecision,
): Promise<string> {
  if ('problemId' in problem) return '';
  const words = JSON.stringify([problem.title, problem.context, decision.title]);
  return (await saltedLocally(project, words)).slice(0, 8);
}

async function select(
  tx: Transaction,
  { problem, decision, rationale, seen }: QuickDecision,
  uidOpening: string,
): Promise<number> {
  const { problemId } =
    'problemId' in problem ? problem : await createProblem(tx, problem, uidOpening);
  const { alternativeId } = await addAlternative(tx, { problemId, ...decision });
  await selectAlternative(tx, { problemId, alternativeId, rationale, seen });
  return problemId;
}
