import { isObjection } from '../stance';
import { answeredObjections, isStanding, stancesOn } from './board';
import type { Closure, Disagreement, Reply, RoundContext } from './context';

/**
 * Opens a disagreement for each objection in a reply, unless that reviewer already has one open on
 * the point, or the person has already answered its objection to this same position.
 */
export function withObjectionsOf(context: RoundContext, reply: Reply): Disagreement[] {
  const opened = reply.stances.flatMap(({ key, stance }) => {
    const point = context.points.find((each) => each.key === key);
    const uid = `${reply.uid}:${key}`;
    if (!point || !isObjection(stance)) return [];

    const answered = answeredObjections(context, point);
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

    // An objection to a point that is already ruled is kept, and stands if the ruling is withdrawn.
    const closed = point.ruling
      ? { as: 'ruling' as const, round: context.analyses.length, whileStanding: true }
      : null;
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
    const closed = { as, round: context.analyses.length, whileStanding: isStanding(context, each) };
    return { ...each, closed };
  });
}

export function withRulingWithdrawn({ disagreements }: RoundContext, key: string): Disagreement[] {
  return disagreements.map((each) =>
    each.key === key && each.closed?.as === 'ruling' ? { ...each, closed: null } : each,
  );
}

/** After a correction: drops the disagreements that no objection is left to support. */
export function withoutMisreadings(context: RoundContext, key: string): Disagreement[] {
  const position = (reply: string): number => context.replies.findIndex(({ uid }) => uid === reply);
  const objections = stancesOn(context, key).filter(({ stance }) => isObjection(stance));

  return context.disagreements.map((each) => {
    const isLive = each.closed === null || each.closed.as === 'ruling';
    const isSupported = objections.some(
      ({ reviewer, reply }) =>
        reviewer === each.reviewer && position(reply) >= position(each.reply),
    );
    if (each.key !== key || !isLive || isSupported) return each;
    return {
      ...each,
      closed: { as: 'misread', round: context.analyses.length, whileStanding: false },
    };
  });
}
