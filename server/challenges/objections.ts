import { reviewsBy } from '@/machines/round/board';
import { roundOf } from '@/machines/round/replies';
import { worstFirst } from '@/machines/severity';
import type { Severity } from '@/machines/stance';
import { concernsBehind, withOwnQuotes } from '@/server/debate/concerns';
import type { Dossier } from '@/server/debate/dossier';
import { isClosedOnPresentText, isRulingOnPresentText, partsOfPlan } from '@/server/debate/plans';
import { boardOf, type DisagreementView, type PointView } from '@/server/debate/views/board';
import { historyOf } from '@/server/debate/views/history';
import { unansweredWordsOf, type UnansweredWords } from '@/server/debate/views/unanswered-words';
import type { CheckedQuote } from '@/server/problems/quotes/types';

/** A part of the plan, or a file of the diff. The lines are null if this version no longer has it. */
interface Place {
  key: string;
  topic: string;
  line: number | null;
  lastLine: number | null;
}

interface Said {
  key: string | null;
  reviewer: string;
  /** In its author's words. */
  text: string;
  severity: Severity | null;
  quotes: CheckedQuote[];
  /** Null for what concerns the whole. */
  place: Place | null;
  replyId: number;
}

export interface Objection extends Said {
  kind: 'objection' | 'concern' | 'unclear';
  /** `repeated`: its author objects to this version too. `unanswered`: it has not said. */
  standing: 'new' | 'repeated' | 'unanswered';
  /** The person had already ruled on the words that it is about, or answered it. */
  isOverruled: boolean;
  /** For accepting or rejecting it. A concern has none, and is ruled on by its key. */
  disagreementId: number | null;
}

/** An objection or a concern that no longer stands. */
export interface Answered extends Said {
  /** `agrees` is its author's doing, and the others the person's. */
  outcome: 'agrees' | 'accepted' | 'rejected' | 'deferred' | 'ruled';
  /** What its author said on agreeing, or the person on closing it. */
  answer: string;
  /** That was on the latest version. */
  isRecent: boolean;
  /** The person has accepted it, and the words that it is about have not changed since. */
  isUnmet: boolean;
}

export interface Remark extends Pick<UnansweredWords, 'key' | 'reviewer' | 'text' | 'replyId'> {
  /** `unclear`: words of an earlier version, whose author has agreed since. They still wait to be placed. */
  kind: 'doubt' | 'remark' | 'agreement' | 'unclear';
}

const OUTCOMES: Partial<Record<string, Answered['outcome']>> = {
  accept: 'accepted',
  reject: 'rejected',
  defer: 'deferred',
  own: 'ruled',
  ruling: 'ruled',
};

/** All that the reviewers hold against a plan, as the board and the approval have it. */
export function dissentOn(dossier: Dossier): {
  objections: Objection[];
  answered: Answered[];
  remarks: Remark[];
} {
  const board = boardOf(dossier);
  const words = unansweredWordsOf(dossier);
  const placeOf = placesIn(dossier, board);
  const round = dossier.latest?.round ?? 0;
  const isToLatest = (replyId: number): boolean => {
    const reply = dossier.replies.find(({ number }) => number === replyId);
    return roundOf(dossier.round.context, reply?.analysisUid ?? null) === round;
  };

  const objections: Objection[] = [];
  const answered: Answered[] = [];

  for (const point of board) {
    for (const { said, disagreement } of raisedOn(dossier, point)) {
      const goesOnAfterRuling = words.some(
        ({ kind, key, reviewer }) =>
          kind === 'objection' && key === point.key && reviewer === said.reviewer,
      );
      if (goesOnAfterRuling && disagreement?.resolution === 'ruling') continue;

      const entry = { ...said, place: placeOf(said) };
      const ending = endingOf(dossier, point, said.reviewer, disagreement, words);
      if (ending) {
        answered.push({ ...entry, ...ending });
        continue;
      }

      const firstIn = Math.min(
        ...historyOf(dossier, point.key).flatMap((each) =>
          (each.kind === 'raised' || (each.kind === 'stance' && each.stance !== 'AGREE')) &&
          each.reviewer === said.reviewer
            ? each.round
            : [],
        ),
      );
      const isOnLatest = isToLatest(said.replyId);
      objections.push({
        ...entry,
        kind: point.raisedBy ? 'concern' : 'objection',
        standing: isOnLatest ? (firstIn < round ? 'repeated' : 'new') : 'unanswered',
        isOverruled: point.ruling !== null,
        disagreementId: disagreement?.id ?? null,
      });
    }
  }

  const remarks: Remark[] = [];
  for (const { kind, key, reviewer, text, severity, replyId } of withoutRepeats(words)) {
    if (kind === 'concern') continue;
    const isOnLatest = isToLatest(replyId);
    if (kind !== 'objection' && kind !== 'unclear') {
      if (isOnLatest) remarks.push({ kind, key, reviewer, text, replyId });
      continue;
    }

    if (kind === 'unclear' && hasAgreedSince(dossier, reviewer, key, replyId)) {
      remarks.push({ kind, key, reviewer, text, replyId });
      continue;
    }

    const point = board.find((each) => each.key === key);
    const { quotes = [] } = point?.stances.find((each) => each.replyId === replyId) ?? {};

    objections.push({
      ...{ kind, key, reviewer, text, severity, quotes, replyId },
      place: placeOf({ key, text }),
      standing: isOnLatest ? 'new' : 'unanswered',
      isOverruled: kind === 'objection' && isRuledAgainst(dossier, point, reviewer),
      disagreementId: null,
    });
  }
  return { objections: worstFirst(objections), answered, remarks };
}

/** What keeps the plan from passing a gate or a hook. */
export function inTheWayOf({
  objections,
  answered,
}: {
  objections: Objection[];
  answered: Answered[];
}): { standing: Objection[]; unmet: Answered[] } {
  return {
    standing: objections.filter(({ isOverruled }) => !isOverruled),
    unmet: answered.filter(({ isUnmet }) => isUnmet),
  };
}

/** A ruling speaks of a part as it was then, and of a concern for good. One in its favour overrules nothing. */
function isRuledAgainst(dossier: Dossier, point: PointView | undefined, reviewer: string): boolean {
  if (!point?.ruling) return true;
  if (point.ruling.reviewer === reviewer) return false;
  return point.raisedBy !== null || isRulingOnPresentText(dossier, point.key);
}

/** A reviewer that is asked again often says the same. The latest of those is kept. */
function withoutRepeats(words: UnansweredWords[]): UnansweredWords[] {
  const idOf = ({ kind, key, reviewer, text }: UnansweredWords): string =>
    JSON.stringify([kind, key, reviewer, text]);
  return [...new Map(words.map((each) => [idOf(each), each])).values()];
}

/** In a later reply, to the present version: on that point or, for words on none, on everything. */
function hasAgreedSince(
  { round, replies }: Dossier,
  reviewer: string,
  key: string | null,
  replyId: number,
): boolean {
  const { context } = round;
  const last = reviewsBy(context, reviewer).at(-1);
  const earlier = replies.find(({ number }) => number === replyId);
  const place = context.replies.findIndex(({ uid }) => uid === earlier?.uid);
  if (last?.round !== context.analyses.length || place >= context.replies.indexOf(last))
    return false;

  const stances = last.stances.filter((each) => key === null || each.key === key);
  const hasMore = key === null && last.raised.length > 0;
  return !hasMore && stances.length > 0 && stances.every(({ stance }) => stance === 'AGREE');
}

/** A concern that its author has repeated as an objection is one matter, with both its texts. */
function raisedOn(
  dossier: Dossier,
  { key, disagreements }: PointView,
): { said: Omit<Said, 'place'>; disagreement?: DisagreementView }[] {
  const concerns = concernsBehind(dossier, key).flatMap((concern) => {
    const { reviewer, severity, replyId } = concern;
    const reply = dossier.replies.find(({ number }) => number === replyId);
    return reply ? { key, reviewer, severity, replyId, ...withOwnQuotes(concern, reply) } : [];
  });
  const latestConcerns = new Map(concerns.map((concern) => [concern.reviewer, concern]));

  const objected = disagreements.map((disagreement) => {
    const { reviewer, objection, argument, severity } = disagreement;
    const concern = latestConcerns.get(reviewer);
    const said = {
      key,
      reviewer,
      text: [concern?.text, argument].filter(Boolean).join('\n\n'),
      severity: severity ?? concern?.severity ?? null,
      quotes: [...(concern?.quotes ?? []), ...(objection?.quotes ?? [])],
      replyId: objection?.replyId ?? 0,
    };
    return { said, disagreement };
  });
  const alone = [...latestConcerns.values()].filter(
    ({ reviewer }) => !disagreements.some((each) => each.reviewer === reviewer),
  );
  return [...objected, ...alone.map((said) => ({ said }))];
}

function endingOf(
  dossier: Dossier,
  { key, stances, ruling }: PointView,
  reviewer: string,
  disagreement: DisagreementView | undefined,
  words: UnansweredWords[],
): Pick<Answered, 'outcome' | 'answer' | 'isRecent' | 'isUnmet'> | null {
  const closing = OUTCOMES[disagreement?.resolution ?? ''];
  const isRaised = words.some(
    (each) => each.kind === 'concern' && each.key === key && each.reviewer === reviewer,
  );
  if (disagreement?.state === 'standing' || (isRaised && !closing)) return null;

  const round = dossier.latest?.round;
  const latest = stances.find((each) => each.reviewer === reviewer);
  const isRecent = (latest?.round ?? round) === round;
  if (latest?.stance === 'AGREE' && (latest.current || !(closing ?? ruling)))
    return { outcome: 'agrees', answer: latest.reason, isRecent, isUnmet: false };

  return {
    outcome: closing ?? 'ruled',
    answer: disagreement?.note || (ruling?.text ?? ''),
    isRecent,
    isUnmet: ruling
      ? ruling.reviewer === reviewer && isRulingOnPresentText(dossier, key)
      : closing === 'accepted' && isClosedOnPresentText(dossier, disagreement?.id ?? 0),
  };
}

/** A concern has no part of its own, so it goes beside the one that it names, if that is just one. */
function placesIn(
  { latest }: Dossier,
  board: PointView[],
): (said: Pick<Said, 'key' | 'text'>) => Place | null {
  const parts = latest ? partsOfPlan(latest) : [];
  const own = board.filter(({ raisedBy }) => !raisedBy);

  return ({ key, text }) => {
    const tokens = new Set(text.split(/\W+/));
    const named = own.filter((point) => tokens.has(point.key));
    const point = own.find((each) => each.key === key) ?? (named.length === 1 ? named[0] : null);
    if (!point) return null;

    const { line = null, lastLine = null } = parts.find((part) => part.key === point.key) ?? {};
    return { key: point.key, topic: point.topic, line, lastLine };
  };
}
