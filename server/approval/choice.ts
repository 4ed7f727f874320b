import { problemTags } from '@/machines/problem/chart';
import { loadDossier, requireLatestAnalysis, type Dossier } from '@/server/debate/dossier';
import { FINAL_RATIONALE } from '@/server/debate/record-final';
import { analysisView, type AnalysisView } from '@/server/debate/views/analysis';
import { sameProposal } from '@/server/debate/wording';
import { LedgerError } from '@/server/errors';
import { appendAlternative } from '@/server/problems/alternatives';
import { requireAlternative } from '@/server/problems/find';
import { requireDecisionAsSeen, type SeenDecision } from '@/server/problems/seen';
import { selectAlternative } from '@/server/problems/selection';
import type { Alternative } from '@/server/store/generated/client';
import type { Transaction } from '@/server/store/store';

interface Reasoned {
  /** Left out, it is a final proposal's own, or else a stock phrase. */
  rationale?: string;
  seen?: SeenDecision;
}

/** The latest analysis's recommendation, or with `option` one that it passed over. */
interface AnalysisChoice extends Reasoned {
  analysisId: number;
  option?: number;
}

/** What an approval selects first. */
export type Choice = AnalysisChoice | (Reasoned & { alternativeId: number });

/** What the selection of a saved alternative says when the person gave no reason. */
export const PLAIN_RATIONALE = 'Accepted as it is written.';

/** What is selected already keeps its reason unless it gets a new one, and if it awaits approval, its selection. */
export async function makeChoice(
  tx: Transaction,
  problemId: number,
  choice: Choice,
): Promise<void> {
  const dossier = await loadDossier(tx.db, problemId);
  await requireDecisionAsSeen(tx.db, dossier.problem, choice.seen);
  const { alternativeId, ...stock } =
    'analysisId' in choice
      ? await saveOption(tx, dossier, choice)
      : withOwnReason(await requireAlternative(tx.db, choice.alternativeId));

  const kept = dossier.selected?.number === alternativeId ? dossier.selection : null;
  const { rationale, fromFinal } = choice.rationale
    ? { rationale: choice.rationale, fromFinal: false }
    : (kept ?? stock);
  if (rationale === kept?.rationale && problemTags.has(dossier.state.value, 'choosing')) return;
  await selectAlternative(tx, { problemId, alternativeId, rationale, fromFinal });
}

/** The alternative that a choice would select. Null if it has yet to be saved as one. */
export function savedAs(dossier: Dossier, choice: Choice): Alternative | null {
  if ('analysisId' in choice) return optionOf(dossier, choice).saved ?? null;
  return dossier.alternatives.find(({ number }) => number === choice.alternativeId) ?? null;
}

/** Selects an option of the analysis as it is. */
export async function acceptAnalysis(
  tx: Transaction,
  { problemId, ...choice }: AnalysisChoice & { problemId: number },
): Promise<{ alternativeId: number; selectionId: number }> {
  const saved = await saveOption(tx, await loadDossier(tx.db, problemId), choice);
  const { alternativeId } = saved;
  const rationale = choice.rationale || saved.rationale;
  return {
    alternativeId,
    ...(await selectAlternative(tx, { problemId, alternativeId, rationale, seen: choice.seen })),
  };
}

/** What the selection of an analysis's option says when the person gave no reason. */
export function stockRationale({ round, plan }: Pick<AnalysisView, 'round' | 'plan'>): string {
  return `Accepted as the ${plan ? 'plan' : 'analysis'} of round ${round} has it.`;
}

/** An alternative, and the reason that it is selected for if the person gives none. */
interface Selectable {
  alternativeId: number;
  rationale: string;
  fromFinal?: boolean;
}

function withOwnReason({ number: alternativeId, origin, rationale }: Alternative): Selectable {
  return origin === 'final'
    ? { alternativeId, rationale: rationale || FINAL_RATIONALE, fromFinal: true }
    : { alternativeId, rationale: PLAIN_RATIONALE };
}

async function saveOption(
  tx: Transaction,
  dossier: Dossier,
  choice: AnalysisChoice,
): Promise<Selectable> {
  const { analysis, proposal, saved } = optionOf(dossier, choice);
  const { number: alternativeId } =
    saved ??
    (await appendAlternative(tx, dossier.problem, {
      ...proposal,
      origin: 'analysis',
      writtenBy: analysis.author,
    }));
  return { alternativeId, rationale: stockRationale(analysis) };
}

type Proposal = Pick<Alternative, 'title' | 'description'>;

function optionOf(
  dossier: Dossier,
  { analysisId, option }: AnalysisChoice,
): { analysis: AnalysisView; proposal: Proposal; saved: Alternative | undefined } {
  const analysis = analysisView(dossier, requireLatestAnalysis(dossier, analysisId));
  const chosen = option === undefined ? analysis.solution : analysis.alternatives[option];
  if (!chosen)
    throw new LedgerError(
      'not_found',
      'The analysis has no such option.',
      'Choose one that it lists.',
    );

  const { title, description } = chosen;
  // Spacing and case matter in a plan, which is approved in its own words.
  const isIt = (saved: Proposal): boolean =>
    sameProposal(saved, chosen) && (!analysis.plan || saved.description === description);
  const saved = dossier.alternatives.find((each) => each.origin === 'analysis' && isIt(each));
  return { analysis, proposal: { title, description }, saved };
}
