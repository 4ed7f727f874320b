import { isFinding } from '@/machines/round/board';
import type { Severity } from '@/machines/stance';
import type { CheckedQuote } from '@/server/problems/quotes/types';
import type { Dossier, StoredReply } from './dossier';
import { perPoint } from './per-point';
import { freeKey } from './point-keys';
import { normalised } from './wording';

/** A reviewer's words that put a point on the board. */
export interface Concern {
  key: string;
  reviewer: string;
  text: string;
  severity: Severity | null;
  /** Null if it was read as a concern when the reply was stored. */
  placedBy: 'person' | 'primary' | null;
  replyId: number;
  line: number;
  depth: number;
}

/** Those of one reply that are on the board, whether they were read or placed. */
export function concernsIn({ placements, round }: Dossier, reply: StoredReply): Concern[] {
  const from = { reviewer: reply.reviewer, replyId: reply.number };
  const read = reply.receipt.newPoints.map(({ key, text, line, severity = null }): Concern => {
    return { ...from, key, text, line, severity, placedBy: null, depth: reply.depth };
  });
  const placed = placements
    .filter(({ replyUid, place }) => replyUid === reply.uid && place === 'concern')
    .map(({ key, words: text, line, severity, placedBy, depth }): Concern => {
      return { ...from, key: key ?? '', text, line, severity, placedBy, depth };
    });

  const { replies, points } = round.context;
  const raised = replies.find(({ uid }) => uid === reply.uid)?.raised ?? [];
  const stayed = points.filter((point) => point.raised?.reply === reply.uid).map(({ key }) => key);
  return [...read, ...placed].filter(({ key }) => raised.includes(key) || stayed.includes(key));
}

/** None for the primary's own points. Several if reviewers said the same, or two copies used one key. */
export const concernsBehind = perPoint((dossier, key) =>
  allConcerns(dossier).filter((concern) => concern.key === key),
);

/** A withdrawn reply's concern stays on the board if it had been taken up. */
function allConcerns(dossier: Dossier): readonly Concern[] {
  const all =
    concernsOf.get(dossier) ??
    [...dossier.replies, ...dossier.withdrawnReplies].flatMap((reply) =>
      concernsIn(dossier, reply),
    );
  concernsOf.set(dossier, all);
  return all;
}

/** Each point of the board asks. */
const concernsOf = new WeakMap<Dossier, readonly Concern[]>();

/**
 * Reviewers' points are N1, N2, …, so that they cannot clash with an analysis that is under way.
 * The same words get the key that they have, and a key that has left the board is not used again.
 * But to repeat a concern of the debate about the work is to say that it was not met: a new finding.
 */
export function keysForConcerns<Raised extends { text: string }>(
  dossier: Dossier,
  raised: Raised[],
  { reserved = [], onWork = false }: { reserved?: string[]; onWork?: boolean } = {},
): (Raised & { key: string })[] {
  const { round, replies, withdrawnReplies, placements } = dossier;
  const findings = round.context.points.filter(isFinding).map(({ key }) => key);
  const alike = allConcerns(dossier).filter(({ key }) => !onWork || findings.includes(key));
  const known = new Map(alike.map(({ text, key }) => [normalised(text), key]));
  const taken = [
    ...round.context.points,
    ...round.context.retired,
    ...[...replies, ...withdrawnReplies].flatMap(({ receipt }) => receipt.newPoints),
    ...placements,
  ]
    .flatMap(({ key }) => key ?? [])
    .concat(reserved);

  return raised.map((concern) => {
    const key = known.get(normalised(concern.text)) ?? freeKey('N', taken);
    known.set(normalised(concern.text), key);
    taken.push(key);
    return { ...concern, key };
  });
}

/** A concern's words, and the evidence that follows them in its reply. */
export function withOwnQuotes(
  { text, line }: Concern,
  { receipt }: StoredReply,
): { text: string; quotes: CheckedQuote[] } {
  const end = receipt.newPoints.find((next) => next.line > line)?.line ?? Infinity;
  const quotes = receipt.quotes.filter(
    (quote) => quote.key === null && quote.line >= line && quote.line < end,
  );
  return { text: withoutQuotes(text, quotes), quotes };
}

/** A line that holds only a quote is left to that quote, which comes with its check. */
function withoutQuotes(text: string, quotes: CheckedQuote[]): string {
  const isOnlyQuote = (line: string): boolean =>
    quotes.some(({ source, quote }) =>
      /^\W*evidence\W*$/i.test(line.replace(source, '').replace(quote, '')),
    );
  return text
    .split('\n')
    .filter((line) => !isOnlyQuote(line))
    .join('\n');
}
