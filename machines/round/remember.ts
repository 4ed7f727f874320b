import { isProposal } from '../problem/authors';
import { answeredObjections } from './board';
import { newPoint, newReviewer, withReviewer, type Point, type RoundContext } from './context';
import { withClosed, withReopened, withRulingWithdrawn } from './dissent';
import type { EventOf, RoundEvent } from './events';
import { afterNewAnalysis, withImportedBoard } from './imported';
import { withInput, withoutInputs } from './inputs';
import { placedAfter, placedExcept } from './placed';
import {
  withCorrection,
  withPlacement,
  withPlacementUndone,
  withReply,
  withReplyMoved,
  withReplyWithdrawn,
} from './replies';

type Change = Partial<RoundContext>;

/** What an event that the chart has accepted changes in its context. */
export function remember(context: RoundContext, event: RoundEvent): Change {
  switch (event.type) {
    case 'problem.edited':
    case 'note.added':
    case 'evidence.added':
      return newInput(context, event);
    case 'alternative.added':
      return event.origin === 'added' || isProposal(event) ? newInput(context, event) : {};

    case 'primary.started':
      return { job: event.job };
    case 'primary.stopped':
      return { job: null };
    case 'analysis.recorded':
      return afterNewAnalysis({ ...context, ...withAnalysis(context, event) });
    case 'final.recorded':
      return { final: { alternative: event.alternative, asOf: event.asOf }, roundsWait: false };

    case 'question.answered': {
      // The analysis already rests on its own assumption, so accepting that needs no new round.
      const isNews = !event.assumed || context.answered.includes(event.question);
      const answered = [...new Set([...context.answered, event.question])];
      if (!isNews) return { answered };
      const unread = { eventId: event.id, kind: 'answer', question: event.question } as const;
      return { answered, unconsumed: [...context.unconsumed, unread], lastChange: event.id };
    }
    case 'answer.withdrawn':
      return withoutAnswer(context, event);
    case 'question.lapsed':
      return { lapsed: [...context.lapsed, event.question] };
    case 'question.overtaken':
      return { overtaken: [...context.overtaken, event.question] };
    case 'question.reasked':
      return {
        answered: context.answered.filter((uid) => uid !== event.question),
        lapsed: context.lapsed.filter((uid) => uid !== event.question),
      };
    case 'point.queried':
      if (event.reviewer === null) return newInput(context, event);
      return withReviewer(context, event.reviewer, () => ({ onPanel: true, queried: true }));
    case 'point.merged':
      return withMerge(context, event.key, event.into);
    case 'point.unmerged':
      return withMerge(context, event.key, null);

    case 'reviewers.chosen':
      return withPanel(context, event);
    case 'reviewer.skipped':
      return withReviewer(context, event.reviewer, () => ({
        awaited: false,
        queried: false,
        doneThrough: context.analyses.length,
      }));
    case 'handoff.recorded':
      return withReviewer(context, event.reviewer, () => ({
        onPanel: true,
        awaited: true,
        queried: event.missedQuery ?? false,
      }));
    case 'reply.added':
      return withReply(context, event);
    case 'reply.corrected':
      return { ...withCorrection(context, event), placed: placedExcept(context, event) };
    case 'passage.placed':
      return { ...withPlacement(context, event), placed: placedAfter(context, event) };
    case 'passage.unplaced':
      return withPlacementUndone(context, event);
    case 'reply.moved':
      return withReplyMoved(context, event);
    case 'reviews.outdated': {
      const { sending, outdated } = event;
      return {
        ...context,
        replies: context.replies.map((reply) =>
          reply.onWork === sending ? { ...reply, outdated } : reply,
        ),
      };
    }
    case 'reply.withdrawn':
      return withReplyWithdrawn(context, event);

    case 'board.imported':
      return { points: withImportedBoard(context, event.points) };
    case 'disagreement.imported': {
      const { uid, reviewer } = event;
      const imported = { uid, reviewer, key: '', reply: '', closed: null };
      return { disagreements: [...context.disagreements, imported] };
    }

    case 'cycle.reviewed':
      return { roundsWait: event.seen.reviewersDue > 0 };
    case 'cycle.analysed':
      return { roundsAreOver: event.endsRounds };
    case 'cycle.paused':
      return { roundsWait: event.answers === null };
    case 'cycle.started':
      return { roundsWait: false, ...(event.until === 'rounds' && { roundsAreOver: false }) };
    case 'cycle.resumed':
    case 'cycle.released':
      return { roundsWait: false };

    case 'point.ruled':
      return {
        ...withRuling(context, event.key, event.uid),
        disagreements: withClosed(context, 'ruling', ({ key }) => key === event.key),
        lastChange: event.id,
      };
    case 'ruling.withdrawn':
      return {
        ...withRuling(context, event.key, null),
        disagreements: withRulingWithdrawn(context, event.key),
        lastChange: event.id,
      };
    case 'disagreement.resolved':
      return {
        disagreements: withClosed(context, event.resolution, ({ uid }) => uid === event.uid),
        ...(event.resolution !== 'withdrawn' && { lastChange: event.id }),
      };
    case 'disagreement.reopened': {
      const { closed } = context.disagreements.find(({ uid }) => uid === event.uid) ?? {};
      return {
        disagreements: withReopened(context, event.uid),
        ...(closed?.as !== 'withdrawn' && { lastChange: event.id }),
      };
    }
  }
}

/** It is news for the primary only if that may have been given the answer. */
function withoutAnswer(context: RoundContext, event: EventOf<'answer.withdrawn'>): Change {
  const { id: eventId, question, assumed } = event;
  const answered = context.answered.filter((uid) => uid !== question);
  const others = context.unconsumed.filter((each) => each.question !== question);
  const wasUnread = others.length < context.unconsumed.length;
  if (assumed && !wasUnread) return { answered };

  if (!wasUnread || context.job !== null)
    return { answered, unconsumed: [...others, { eventId, kind: 'answer' }], lastChange: eventId };

  const unread = context.unconsumed.filter((each) => each.question === question);
  const takenBack = [
    ...context.takenBack,
    ...unread.map((each) => ({ answer: each.eventId, eventId })),
  ];
  return { answered, unconsumed: others, takenBack, lastChange: eventId };
}

function withMerge({ points }: RoundContext, key: string, mergedInto: string | null): Change {
  return { points: points.map((point) => (point.key === key ? { ...point, mergedInto } : point)) };
}

function newInput({ inputs }: RoundContext, { id }: RoundEvent): Change {
  return { inputs: withInput(inputs, id), lastChange: id };
}

/** Merges the analysis into the board. A point that it leaves out stays, marked as dropped. */
function withAnalysis(context: RoundContext, event: EventOf<'analysis.recorded'>): Change {
  const round = context.analyses.length + 1;
  const consumed = new Set(event.consumed);
  const restsOn = context.takenBack.filter(({ answer }) => consumed.has(answer));
  const unconsumed = [
    ...context.unconsumed,
    ...[...new Set(restsOn.map(({ eventId }) => eventId))].map(
      (eventId) => ({ eventId, kind: 'answer' }) as const,
    ),
  ].filter(({ eventId }) => !consumed.has(eventId));
  const fresh = event.points
    .filter(({ key }) => !context.points.some((point) => point.key === key))
    .map(({ key }) => newPoint(key, null));

  const points = [...context.points, ...fresh].map((point) => {
    const stated = event.points.find(({ key }) => key === point.key);
    if (!stated) {
      if (event.isPlan && point.raised) return withPlanAsAnswer(context, point, round);
      const arrivedMeanwhile = unconsumed.some(({ eventId }) => eventId === point.raised?.eventId);
      return { ...point, dropped: !arrivedMeanwhile, claimedAgreed: false };
    }
    const since = stated.moved || point.since === null ? round : point.since;
    return { ...point, since, dropped: false, claimedAgreed: stated.claim === 'agreed' };
  });

  return {
    analyses: [...context.analyses, event.uid],
    isPlan: event.isPlan,
    questions: event.questions,
    overtaken: [],
    points,
    inputs: withoutInputs(context.inputs, consumed),
    unconsumed,
    takenBack: context.takenBack.filter((each) => !restsOn.includes(each)),
    lastChange: event.id,
    roundsWait: false,
    roundsAreOver: false,
    // The primary went on without them. They owe a reply again only if there is news for them.
    reviewers: context.reviewers.map((reviewer) => ({ ...reviewer, awaited: false })),
  };
}

/** A plan has no part for a reviewer's concern. Each revision is the position on it, until the person closes it. */
function withPlanAsAnswer(context: RoundContext, point: Point, round: number): Point {
  const isClosed = point.ruling !== null || answeredObjections(context, point).length > 0;
  return point.onWork || isClosed ? point : { ...point, since: round, dropped: false };
}

function withPanel(context: RoundContext, event: EventOf<'reviewers.chosen'>): Change {
  const newcomers = [...new Set(event.reviewers)]
    .filter((name) => !context.reviewers.some((reviewer) => reviewer.name === name))
    .map(newReviewer);

  const reviewers = [...context.reviewers, ...newcomers].map((reviewer) => ({
    ...reviewer,
    onPanel: event.reviewers.includes(reviewer.name),
  }));
  return { reviewers, panelIsPinned: event.pinned };
}

function withRuling({ points, unclear }: RoundContext, key: string, ruling: string | null): Change {
  return {
    points: points.map((point) => (point.key === key ? { ...point, ruling } : point)),
    unclear: unclear.map((each) =>
      each.key === key ? { ...each, ruledOver: ruling !== null } : each,
    ),
  };
}
