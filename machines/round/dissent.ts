import { isObjection } from '../stance';
import {
  answeredObjections,
  isFinding,
  isStanding,
  isWithdrawn,
  objectionBehind,
  stancesOn,
} from './board';
import type { Closure, Disagreement, Point, Reply, RoundContext } from './context';

/**
 * Opens a disagreement for each objection in a reply, unless that reviewer already has one open on
 * the point, or the person has already answered its objection to this same position.
 */
export function withObjectionsOf(context: RoundContext, reply: Reply): Disagreement[] {
  const opened = reply.stances.flatMap(({ key, stance }) => {
    const point = context.points.find((each) => each.key === key);
    const uid = `${reply.uid}:${key}`;
    // A finding that is not yet fixed stays open by itself, and needs no closing once it is.
    if (!point || !isObjection(stance) || isFinding(point)) return [];

    const answered = answeredObjections(context, point).filter(
      (each) => !hasMovedBetween(context, point, objectionBehind(context, each), reply),
    );
    const isCovered = context.disagreements.some(
      (each) =>
        each.key === key &&
        each.reviewer === reply.reviewer &&
        (each.closed === null ||
          each.closed.as === 'ruling' ||
          answered.includes(each) ||
          (each.uid === uid && each.closed.as !== 'misread')),
    );
    if (isCovered) return [];

    const closed = closureByRuling(context, point, reply.uid);
    return [{ uid, key, reviewer: reply.reviewer, reply: reply.uid, closed }];
  });

  const kept = context.disagreements.filter(({ uid }) => !opened.some((each) => each.uid === uid));
  return [...kept, ...opened];
}

export function withClosed(
  context: RoundContext,
  as: Closure,
  matches: (disagreement: Disagreement) => boolean,
): Disagreement[] {
  return context.disagreements.map((each) => {
    if (each.closed || !matches(each)) return each;
    return { ...each, closed: closure(context, as, each) };
  });
}

export function withRulingWithdrawn({ disagreements }: RoundContext, key: string): Disagreement[] {
  return disagreements.map((each) =>
    each.key === key && each.closed?.as === 'ruling' ? { ...each, closed: null } : each,
  );
}

/** It stands again, unless its point has been ruled on since or its words were misread. */
export function withReopened(context: RoundContext, uid: string): Disagreement[] {
  const { key = '' } = context.disagreements.find((each) => each.uid === uid) ?? {};
  const point = context.points.find((each) => each.key === key);
  const disagreements = context.disagreements.map((each) => {
    if (each.uid !== uid || !each.closed) return each;
    return {
      ...each,
      closed: point ? closureByRuling(context, point, each.closed.objection) : null,
    };
  });
  return point ? withoutMisreadings({ ...context, disagreements }, key) : disagreements;
}

/** After a correction: drops the disagreements that no objection is left to support. */
export function withoutMisreadings(context: RoundContext, key: string): Disagreement[] {
  const position = (reply: string): number => context.replies.findIndex(({ uid }) => uid === reply);
  const objections = stancesOn(context, key).filter(({ stance }) => isObjection(stance));

  return context.disagreements.map((each) => {
    const isLive = each.closed === null || each.closed.as === 'ruling';
    const isSupported =
      context.replies[position(each.reply)]?.reviewer === each.reviewer &&
      objections.some(
        ({ reviewer, reply }) =>
          reviewer === each.reviewer && position(reply) >= position(each.reply),
      );
    if (each.key !== key || !isLive || isSupported) return each;
    return { ...each, closed: { ...closure(context, 'misread', each), whileStanding: false } };
  });
}

/** After a correction: an objection stands again if the agreement that withdrew it was misread. */
export function withMisreadWithdrawalsUndone(context: RoundContext, key: string): Disagreement[] {
  const point = context.points.find((each) => each.key === key);
  const real = context.disagreements.filter(
    (each) => each.key === key && each.closed?.as !== 'misread',
  );

  return context.disagreements.map((each) => {
    const isLatest = each === real.findLast(({ reviewer }) => reviewer === each.reviewer);
    if (!point || !isLatest || each.closed?.as !== 'withdrawn') return each;
    if (isWithdrawn(context, each)) return each;
    return { ...each, closed: closureByRuling(context, point, each.closed.objection) };
  });
}

function closure(
  context: RoundContext,
  as: Closure,
  disagreement: Disagreement,
): NonNullable<Disagreement['closed']> {
  return {
    as,
    round: context.analyses.length,
    whileStanding: isStanding(context, disagreement),
    objection: objectionBehind(context, disagreement),
  };
}

/** An objection to a point that is already ruled is kept, and stands if the ruling is withdrawn. */
function closureByRuling(
  { analyses }: RoundContext,
  { ruling }: Point,
  objection: string,
): Disagreement['closed'] {
  return ruling ? { as: 'ruling', round: analyses.length, whileStanding: true, objection } : null;
}

/** Whether the primary took its present position after the one reply, and before the other. */
function hasMovedBetween(
  { replies }: RoundContext,
  { since }: Point,
  earlierUid: string,
  later: Reply,
): boolean {
  const earlier = replies.find(({ uid }) => uid === earlierUid);
  return earlier !== undefined && since !== null && earlier.round < since && since <= later.round;
}
