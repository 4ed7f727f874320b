import { isObjection, type Stance } from '@/machines/stance';
import { wasFound, type CheckedQuote } from '@/server/problems/quotes/types';
import type { Rows } from '@/server/store/rows';
import { withRealNames } from '../aliases';
import { concernsBehind, withOwnQuotes, type Concern } from '../concerns';
import { loadDossier, type Dossier } from '../dossier';
import { perPoint } from '../per-point';
import { primaryStatementsOn, reviewerStatementsOn, type ReviewerStatement } from '../statements';
import { primarysAnswersOn } from './queries';
import { normalised } from '../wording';

/** A reviewer changed sides although the primary's position had not changed. */
interface Flip {
  from: Stance;
  /** Whether any quote that checks out had been cited on the point in between. */
  withNewEvidence: boolean;
}

export interface StanceEntry extends ReviewerStatement {
  kind: 'stance';
  flip: Flip | null;
  /** The same objection to the same position as before. */
  repeated: boolean;
}

type RulingFate = 'stands' | 'replaced' | 'withdrawn';

export type HistoryEntry = { round: number; depth: number } & (
  | StanceEntry
  | { kind: 'position'; text: string; changed: boolean; withNewEvidence: boolean }
  | ({
      kind: 'raised';
      /** Without the lines that only quote. */ ownText: string;
      quotes: CheckedQuote[];
    } & Concern)
  | { kind: 'dropped' }
  | { kind: 'query'; reviewer: string | null; text: string }
  /** The primary's answer to a query. A reviewer answers with a stance, or with unclear words. */
  | { kind: 'answer'; text: string }
  | { kind: 'unclear'; reviewer: string; text: string; replyId: number; line: number }
  | { kind: 'ruling'; side: string; reviewer: string | null; text: string; fate: RulingFate }
);

export type Highlight = Exclude<HistoryEntry, { kind: 'stance' }>;

/** Who said what on one point, in which round. */
export const historyOf = perPoint<HistoryEntry>((dossier, key) => {
  const at = (depth: number): { round: number; depth: number } => ({
    depth,
    round: dossier.analyses.findLast((analysis) => analysis.depth <= depth)?.round ?? 0,
  });
  const concerns = concernsBehind(dossier, key);

  const entries: HistoryEntry[] = [
    ...concerns.map((concern) => {
      const reply = dossier.replies.find(({ number }) => number === concern.replyId);
      const { text: ownText, quotes } = reply
        ? withOwnQuotes(concern, reply)
        : { ...concern, quotes: [] };
      return { kind: 'raised' as const, ...concern, ownText, quotes, ...at(concern.depth) };
    }),
    ...positionsOn(dossier, key),
    ...dropsOf(dossier, key, concerns[0]?.depth).map((depth) => ({
      kind: 'dropped' as const,
      ...at(depth),
    })),
    ...stanceEntriesOn(dossier, key),
    ...unclearOn(dossier, key).map((entry) => ({ ...entry, ...at(entry.depth) })),
    ...primarysAnswersOn(dossier, key).map(({ text, depth }) => ({
      kind: 'answer' as const,
      text,
      ...at(depth),
    })),
    ...dossier.queries
      .filter((query) => query.key === key)
      .map(({ reviewer, body, depth }) => ({
        kind: 'query' as const,
        reviewer,
        text: body,
        ...at(depth),
      })),
    ...rulingsOn(dossier, key).map((entry) => ({ ...entry, ...at(entry.depth) })),
  ];
  return entries.sort((a, b) => a.depth - b.depth);
});

/** A history without what every round adds to it: the stances, and the positions before the last. */
export function highlightsOf(dossier: Dossier, key: string): Highlight[] {
  const history = historyOf(dossier, key);
  const position = history.findLast(({ kind }) => kind === 'position');
  return history
    .filter((entry) => entry.kind !== 'stance')
    .filter((entry) => entry.kind !== 'position' || entry === position);
}

/** Of one point, or of all. */
export async function readHistories(
  db: Rows,
  { problemId, key: only }: { problemId: number; key?: string },
): Promise<{ key: string; history: readonly HistoryEntry[] }[]> {
  const dossier = await loadDossier(db, problemId);
  return dossier.round.context.points
    .filter(({ key }) => only === undefined || key === only)
    .map(({ key }) => ({ key, history: historyOf(dossier, key) }));
}

export const stanceEntriesOn = perPoint<StanceEntry>((dossier, key) => {
  const statements = reviewerStatementsOn(dossier, key);
  const moves = primaryStatementsOn(dossier, key).filter(({ moved }) => moved);
  const citations = firstCitations(dossier, key);
  const lastVerdicts = new Map<string, ReviewerStatement>();

  return statements.map((statement) => {
    const before = lastVerdicts.get(statement.reviewer);
    if (statement.stance !== 'UNSURE') lastVerdicts.set(statement.reviewer, statement);

    const onSamePosition =
      before !== undefined &&
      statement.stance !== 'UNSURE' &&
      !moves.some(({ round }) => round > before.round && round <= statement.round);
    if (!onSamePosition) return { kind: 'stance', ...statement, flip: null, repeated: false };

    const flipped = isObjection(before.stance) !== isObjection(statement.stance);
    const withNewEvidence = citedBetween(citations, before.depth, statement.depth);
    return {
      kind: 'stance',
      ...statement,
      flip: flipped ? { from: before.stance, withNewEvidence } : null,
      repeated: !flipped && isObjection(statement.stance),
    };
  });
});

function rulingsOn(
  { round, rulings }: Dossier,
  key: string,
): Omit<Extract<HistoryEntry, { kind: 'ruling' }>, 'round'>[] {
  const standing = round.context.points.find((point) => point.key === key)?.ruling;
  const own = rulings.filter((ruling) => ruling.key === key);

  return own.map(({ uid, side, reviewer, body: text, depth, withdrawn }) => {
    const ending = withdrawn ? 'withdrawn' : 'replaced';
    return {
      kind: 'ruling',
      side,
      reviewer,
      text,
      depth,
      fate: uid === standing ? 'stands' : ending,
    };
  });
}

/** Also those that a ruling has answered. Once placed, the words are a stance or a concern. */
function unclearOn(
  { round, replies }: Dossier,
  key: string,
): Omit<Extract<HistoryEntry, { kind: 'unclear' }>, 'round'>[] {
  return round.context.unclear
    .filter((passage) => passage.key === key)
    .flatMap(({ reply: replyUid, index }) => {
      const reply = replies.find(({ uid }) => uid === replyUid);
      const read = reply?.receipt.unclear[index];
      if (!reply || !read) return [];

      const { reviewer, number: replyId, depth } = reply;
      return { kind: 'unclear', reviewer, text: read.text, line: read.line, replyId, depth };
    });
}

function positionsOn(dossier: Dossier, key: string): HistoryEntry[] {
  const moves = primaryStatementsOn(dossier, key).filter(({ moved }) => moved);
  const citations = firstCitations(dossier, key);

  return moves.map(({ primary, round, depth }, index) => ({
    kind: 'position',
    text: withRealNames(dossier.round.context, primary),
    changed: index > 0,
    withNewEvidence: citedBetween(citations, moves[index - 1]?.depth ?? 0, depth),
    round,
    depth,
  }));
}

/** The depth of each analysis that left out a point which was on the board until then. */
function dropsOf({ analyses, round }: Dossier, key: string, raisedAt = Infinity): number[] {
  const states = (index: number): boolean =>
    analyses[index]?.body.points.some((point) => point.key === key) ?? false;
  const drops = analyses.filter((_, index) => !states(index) && states(index - 1));

  const point = round.context.points.find((each) => each.key === key);
  const neverTakenUp = point?.dropped && point.since === null;
  const ignoring = neverTakenUp ? analyses.filter(({ depth }) => depth > raisedAt).slice(0, 1) : [];
  return [...drops, ...ignoring].map(({ depth }) => depth);
}

/** When each distinct quote that is really in the files was first cited on the point. */
const firstCitations = perPoint((dossier, key) => {
  const cited: { quote: CheckedQuote; depth: number }[] = [
    ...primaryStatementsOn(dossier, key).flatMap(({ evidence, depth }) =>
      evidence.map((quote) => ({ quote, depth })),
    ),
    ...dossier.replies.flatMap(({ receipt, depth }) =>
      receipt.quotes.filter((quote) => quote.key === key).map((quote) => ({ quote, depth })),
    ),
    ...dossier.evidence.map((quote) => ({ quote, depth: quote.depth })),
  ];

  const first = new Map<string, number>();
  for (const { quote, depth } of cited) {
    if (!wasFound(quote.check)) continue;
    const words = normalised(quote.quote);
    first.set(words, Math.min(depth, first.get(words) ?? Infinity));
  }
  return [...first.values()];
});

function citedBetween(citations: readonly number[], after: number, upTo: number): boolean {
  return citations.some((depth) => depth > after && depth <= upTo);
}
