import { isObjection, type Stance } from '../stance';
import { stancesOn } from './board';
import { newPoint, withReviewer, type Point, type Reply, type RoundContext } from './context';
import { withMisreadWithdrawalsUndone, withObjectionsOf, withoutMisreadings } from './dissent';
import type { EventOf } from './events';
import { afterNewStances } from './imported';
import { undoablePlacing } from './placed';

export function withReply(before: RoundContext, event: EventOf<'reply.added'>): RoundContext {
  const context = withRevived(before, [
    ...event.stances.map(({ key }) => key),
    ...event.unclear,
    ...event.raised,
  ]);
  const { id: eventId, uid, reviewer, stances, raised, hasVerdict } = event;
  const round = roundOf(context, event.analysis);
  const said = { uid, eventId, reviewer, round, stances, raised, hasVerdict };
  const reply: Reply = event.sending ? { ...said, onWork: event.sending } : said;
  const unclear = event.unclear.map((key, index) => ({ reply: uid, index, key, ruledOver: false }));

  const next: RoundContext = {
    ...context,
    ...withReplyFrom(context, reply),
    points: withRaised(context, raised, reply, eventId),
    replies: [...context.replies, reply],
    unclear: [...context.unclear, ...unclear],
    disagreements: event.imported ? context.disagreements : withObjectionsOf(context, reply),
    unconsumed: [...context.unconsumed, { eventId, kind: hasVerdict ? 'reply' : 'aside' }],
    lastChange: eventId,
  };
  return afterNewStances(next, stances);
}

export function withCorrection(
  context: RoundContext,
  { id, reply, key, stance }: EventOf<'reply.corrected'>,
): RoundContext {
  return { ...withStance(context, replyNamed(context, reply), key, stance), lastChange: id };
}

export function withPlacement(
  context: RoundContext,
  { id: eventId, reply: uid, passages, as, key }: EventOf<'passage.placed'>,
): RoundContext {
  const reply = replyNamed(context, uid);
  const unclear = context.unclear.filter(
    (each) => each.reply !== uid || !passages.includes(each.index),
  );
  if (key === null) return { ...context, unclear };

  const next = { ...context, unclear, lastChange: eventId };
  if (as === 'nothing') {
    const raised = reply.raised.filter((each) => each !== key);
    return withoutConcernsOf(withChanged(next, { ...reply, raised }), uid);
  }
  if (as === 'concern') {
    return {
      ...withVerdict(withChanged(next, { ...reply, raised: [...reply.raised, key] }), reply),
      points: withRaised(next, [key], reply, eventId),
      ...(reply.hasVerdict && { unconsumed: [...next.unconsumed, { eventId, kind: 'aside' }] }),
    };
  }

  const staysFirm = reply.stances.some((each) => each.key === key && each.stance === 'DISAGREE');
  return withStance(next, reply, key, staysFirm ? 'DISAGREE' : as);
}

export function withPlacementUndone(
  context: RoundContext,
  event: EventOf<'passage.unplaced'>,
): RoundContext {
  const placed = undoablePlacing(context, event);
  if (!placed) return context;

  const { passage, eventId, as, key, stance, hadVerdict } = placed;
  const reply = replyNamed(context, event.reply);
  const ruledOver = context.points.some((each) => each.key === passage.key && each.ruling !== null);
  const position = new Map(context.replies.map(({ uid }, index) => [uid, index]));
  const back = {
    ...context,
    placed: context.placed.filter((each) => each !== placed),
    unclear: [...context.unclear, { ...passage, ruledOver }].sort(
      (a, b) => (position.get(a.reply) ?? 0) - (position.get(b.reply) ?? 0) || a.index - b.index,
    ),
    unconsumed: context.unconsumed.filter((each) => each.eventId !== eventId),
  };
  if (key === null) return back;

  const raised = reply.raised.toSpliced(reply.raised.lastIndexOf(key), 1);
  const next =
    as === 'concern'
      ? withoutConcernsOf(withChanged(back, { ...reply, raised }), reply.uid)
      : withStance(back, reply, key, stance);
  return { ...(hadVerdict ? next : withoutEmptyVerdict(next, reply.uid)), lastChange: event.id };
}

/** A reply that was a review only by its placed words is none without them. */
function withoutEmptyVerdict(context: RoundContext, uid: string): RoundContext {
  const reply = replyNamed(context, uid);
  if (reply.stances.length + reply.raised.length > 0) return context;

  const unconsumed = context.unconsumed.map((each) =>
    each.eventId === reply.eventId ? { ...each, kind: 'aside' as const } : each,
  );
  return afterLoss(withChanged({ ...context, unconsumed }, { ...reply, hasVerdict: false }), reply);
}

export function withReplyWithdrawn(
  context: RoundContext,
  { id, reply: uid }: EventOf<'reply.withdrawn'>,
): RoundContext {
  const reply = replyNamed(context, uid);
  const next = {
    ...context,
    replies: context.replies.filter((each) => each !== reply),
    unclear: context.unclear.filter((each) => each.reply !== uid),
    unconsumed: context.unconsumed.filter(({ eventId }) => eventId !== reply.eventId),
    lastChange: id,
  };
  return withoutConcernsOf(afterLoss(next, reply), uid);
}

export function withReplyMoved(
  context: RoundContext,
  { id, reply: uid, reviewer, analysis }: EventOf<'reply.moved'>,
): RoundContext {
  const before = replyNamed(context, uid);
  const reply = { ...before, reviewer, round: roundOf(context, analysis) };

  const next = afterLoss(
    {
      ...context,
      ...withReplyFrom(context, reply),
      replies: context.replies.map((each) => (each === before ? reply : each)),
      points: context.points.map((point) =>
        point.raised?.reply === uid
          ? { ...point, raised: { ...point.raised, by: reviewer } }
          : point,
      ),
      // What the person answered was these words, whoever wrote them.
      disagreements: context.disagreements.map((each) =>
        each.reply === uid && each.closed?.objection === uid ? { ...each, reviewer } : each,
      ),
      lastChange: id,
    },
    before,
  );
  return { ...next, disagreements: withObjectionsOf(next, reply) };
}

/** Nobody has taken a position on it, so it can leave the board without taking anything along. */
export function isUntouched(context: RoundContext, { key, since, ruling }: Point): boolean {
  const isSpokenOf =
    stancesOn(context, key).length > 0 || context.unclear.some((each) => each.key === key);
  return since === null && ruling === null && !isSpokenOf;
}

function withStance(
  context: RoundContext,
  before: Reply,
  key: string,
  stance: Stance | null,
): RoundContext {
  const others = before.stances.filter((each) => each.key !== key);
  const stances = stance ? [...others, { key, stance }] : others;
  const reply = { ...before, stances };

  const reread = withDissentReread(withChanged(context, reply), key);
  if (!stance) return afterNewStances(reread, [{ key }]);

  const disagreements = withObjectionsOf(reread, { ...reply, stances: [{ key, stance }] });
  return afterNewStances(withVerdict({ ...reread, disagreements }, reply), [{ key }]);
}

/** The reply no longer speaks for its reviewer, whose other replies then say where it stands. */
function afterLoss(context: RoundContext, lost: Reply): RoundContext {
  const own = context.replies.filter(({ reviewer }) => reviewer === lost.reviewer);
  const repliedThrough = Math.max(0, ...own.map((each) => (each.hasVerdict ? each.round : 0)));
  let next = {
    ...context,
    ...withReviewer(context, lost.reviewer, ({ doneThrough }) => ({
      doneThrough: lost.hasVerdict && doneThrough === lost.round ? repliedThrough : doneThrough,
    })),
  };

  // A disagreement that it opened may outlast its stance, if that was corrected since.
  const opened = context.disagreements.filter(
    ({ reply, reviewer, closed }) =>
      reply === lost.uid && reviewer === lost.reviewer && closed?.as !== 'misread',
  );
  const objected = [...opened, ...lost.stances.filter(({ stance }) => isObjection(stance))];

  for (const key of new Set([...lost.stances, ...opened].map((each) => each.key))) {
    next = withDissentReread(next, key);

    // The lost objection may have been covering a later one of the same reviewer.
    const last = stancesOn(next, key).findLast(
      (held) => held.reviewer === lost.reviewer && held.stance !== 'UNSURE',
    );
    if (!objected.some((each) => each.key === key) || !last || !isObjection(last.stance)) continue;
    const standing = { ...replyNamed(next, last.reply), stances: [{ key, stance: last.stance }] };
    next = { ...next, disagreements: withObjectionsOf(next, standing) };
  }
  return next;
}

function withDissentReread(context: RoundContext, key: string): RoundContext {
  const revived = { ...context, disagreements: withMisreadWithdrawalsUndone(context, key) };
  return { ...revived, disagreements: withoutMisreadings(revived, key) };
}

/** A reply in which no verdict was read counts as a review from the moment that one is placed. */
function withVerdict(context: RoundContext, { uid, eventId, hasVerdict }: Reply): RoundContext {
  if (hasVerdict) return context;

  const reply = { ...replyNamed(context, uid), hasVerdict: true };
  return {
    ...withChanged(context, reply),
    ...withReplyFrom(context, reply),
    unconsumed: context.unconsumed.map((each) =>
      each.eventId === eventId ? { eventId, kind: 'reply' } : each,
    ),
  };
}

function withReplyFrom(
  context: RoundContext,
  { reviewer, round, hasVerdict, onWork }: Reply,
): Pick<RoundContext, 'reviewers'> {
  if (onWork) return withReviewer(context, reviewer, () => ({}));
  return withReviewer(context, reviewer, ({ doneThrough }) => ({
    awaited: false,
    doneThrough: hasVerdict ? Math.max(doneThrough, round) : doneThrough,
  }));
}

function withRaised({ points }: RoundContext, keys: string[], by: Reply, eventId: string): Point[] {
  const raised = { by: by.reviewer, reply: by.uid, eventId };
  const fresh = keys.filter((key) => !points.some((point) => point.key === key));
  const kind = by.onWork ? { onWork: true as const } : {};
  return [...points, ...fresh.map((key) => ({ ...newPoint(key, raised), ...kind }))];
}

/** A point that this reply no longer raises goes to another that does, or else off the board. */
function withoutConcernsOf(context: RoundContext, uid: string): RoundContext {
  const retired = [...context.retired];
  const points = context.points.flatMap((point) => {
    if (point.raised?.reply !== uid) return point;

    const raiser = context.replies.find(({ raised }) => raised.includes(point.key));
    if (raiser?.uid === uid || (!raiser && !isUntouched(context, point))) return point;
    if (raiser) {
      return {
        ...point,
        raised: { by: raiser.reviewer, reply: raiser.uid, eventId: raiser.eventId },
      };
    }
    retired.push(point);
    return [];
  });
  return { ...context, points, retired };
}

function withRevived(context: RoundContext, keys: (string | null)[]): RoundContext {
  const named = context.retired.filter(({ key }) => keys.includes(key));
  const absent = named.filter(({ key }) => !context.points.some((point) => point.key === key));
  return {
    ...context,
    points: [...context.points, ...absent],
    retired: context.retired.filter((point) => !named.includes(point)),
  };
}

function withChanged(context: RoundContext, reply: Reply): RoundContext {
  return {
    ...context,
    replies: context.replies.map((each) => (each.uid === reply.uid ? reply : each)),
  };
}

/** The round of the analysis with that uid, or 0 if there is none. */
export function roundOf({ analyses }: RoundContext, analysis: string | null): number {
  return analyses.indexOf(analysis ?? '') + 1;
}

/** The chart's guard has made sure that there is one. */
function replyNamed({ replies }: RoundContext, uid: string): Reply {
  return replies.find((reply) => reply.uid === uid) as Reply;
}
