import { latestStancesOn, statusOf } from '@/machines/round/board';
import type { Dossier, StoredAnalysis } from '@/server/debate/dossier';
import type { Option, ProposedPoint } from '@/server/reading/proposals/types';
import { reviewerStatementsOn, textOfPoint } from '@/server/debate/statements';
import { analysisView } from '@/server/debate/views/analysis';

type GoPoint = Required<Omit<ProposedPoint, 'evidence'>>;

/**
 * The body of an `analysis` contribution. The Go program's board is whatever its latest analysis
 * lists, so that one lists our whole board.
 */
export function goAnalysis(dossier: Dossier, analysis: StoredAnalysis): object {
  const view = analysisView(dossier, analysis);
  const stated = view.points.map(({ key, topic, primary, positions = {}, status }) => ({
    key,
    topic,
    primary,
    positions,
    status,
  }));

  return {
    summary: view.summary,
    changes: view.changes,
    questions: view.questions.map(({ question, assumption }) => ({ question, assumption })),
    subproblems: view.subproblems.map(({ title, context }) => ({ title, context })),
    solution: goOption(view.solution),
    alternatives: view.alternatives.map(goOption),
    open_points: view.openPoints,
    points: analysis.uid === dossier.latest?.uid ? goBoard(dossier, stated) : stated,
  };
}

function goOption({ title, description, evidence }: Option): object {
  const quotes = evidence.map(({ quote, source }) => ({ quote, source }));
  return { title, description, evidence: quotes.length > 0 ? quotes : null };
}

function goBoard(dossier: Dossier, stated: GoPoint[]): GoPoint[] {
  const { context } = dossier.round;
  const byKey = new Map(stated.map((point) => [point.key, point]));

  return context.points.map((point) => {
    const { key } = point;
    const own = byKey.get(key);
    if (own && point.imported === claimOf(own)) return own;

    const status = statusOf(context, point);
    const { topic, position } = textOfPoint(dossier, key);
    return { key, topic, primary: position, ...own, positions: positionsOn(dossier, key), status };
  });
}

/** The Go program treats the primary's own `decided` as open. */
export function claimOf({ status }: Pick<GoPoint, 'status'>): 'agreed' | 'disputed' | 'open' {
  return status === 'decided' ? 'open' : status;
}

function positionsOn(dossier: Dossier, key: string): Record<string, string> {
  const statements = reviewerStatementsOn(dossier, key);
  const positions = latestStancesOn(dossier.round.context, key).map(
    ({ reviewer, stance, reply }) => {
      const reason = statements.find(({ replyUid }) => replyUid === reply)?.reason;
      return [reviewer, reason ? `${stance}: ${reason}` : stance] as const;
    },
  );
  return Object.fromEntries(positions);
}
