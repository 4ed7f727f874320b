import { byPerson, type Requirement } from '../guards';
import { isObjection } from '../stance';
import { isStanding, isWithdrawn, standingUnclear, unansweredQuestions } from './board';
import type { Closure, Disagreement, RoundContext } from './context';
import { RESOLUTIONS, type RoundEvent } from './events';
import { canMerge } from './merged';
import { undoablePlacing } from './placed';
import { isUntouched, withPlacement } from './replies';

const ANSWERS: Closure[] = ['accept', 'reject', 'own', 'defer'];

export const requirements = {
  byPerson,
  /** The ledger itself leaves a reviewer out of the round whose analysis it wrote. */
  byPersonOrLedger: {
    ...byPerson,
    holds: (_context, { authority }) => authority === 'person' || authority === 'dlg',
  },
  byTimer: {
    holds: (_context, { authority }) => authority === 'timer',
    reason: 'Only the timer lets a question lapse.',
    fix: 'Answer the question, or accept its assumption.',
  },
  byNobody: {
    holds: (_context, { authority }) => authority === 'nobody',
    reason: 'A question is overtaken on nobody’s authority.',
    fix: 'Answer the question, or ask for a final proposal.',
  },
  hasFinal: {
    holds: ({ final }) => final !== null,
    reason: 'There is no final proposal.',
    fix: 'Ask for one first.',
  },
  hasAnalysis: {
    holds: ({ analyses }) => analyses.length > 0,
    reason: 'This problem has not been analysed yet.',
    fix: 'Analyse it first.',
  },
  primaryIsFree: {
    holds: ({ job }) => job === null,
    code: 'busy',
    reason: 'The primary is already working on this problem.',
    fix: 'Wait for it to finish, or cancel it.',
  },
  endsPresentWork: {
    holds: ({ job }, event) => 'job' in event && event.job === job,
    reason: 'The primary is not working in that job.',
    fix: 'Look at the problem again to see how it ended.',
  },
  questionIsCurrent: {
    holds: ({ questions }, event) => 'question' in event && questions.includes(event.question),
    code: 'stale',
    reason: 'The latest analysis no longer asks this question.',
    fix: 'Answer its present questions, or add your answer as a note.',
  },
  questionIsWaiting: {
    holds: (context, event) =>
      'question' in event && unansweredQuestions(context).includes(event.question),
    code: 'stale',
    reason: 'This question is not waiting for an answer.',
    fix: 'Look at the problem again to see what became of it.',
  },
  questionIsAnswered: {
    holds: ({ answered }, event) => 'question' in event && answered.includes(event.question),
    code: 'stale',
    reason: 'This question has no answer.',
    fix: 'There is nothing to withdraw.',
  },
  pointIsOnBoard: {
    holds: ({ points }, event) => 'key' in event && points.some(({ key }) => key === event.key),
    code: 'not_found',
    reason: 'The board has no point with this key.',
    fix: 'Use a key from the board, such as K1.',
  },
  pointIsRuled: {
    holds: ({ points }, event) =>
      'key' in event && points.some(({ key, ruling }) => key === event.key && ruling !== null),
    reason: 'This point has no ruling.',
    fix: 'There is nothing to withdraw.',
  },
  isLoneConcern: {
    holds: ({ points }, event) =>
      points.some(
        (point) =>
          'key' in event && point.key === event.key && point.raised !== null && canMerge(point),
      ),
    reason: 'Only a reviewer’s concern can be merged, and only before it is ruled on or merged.',
    fix: 'Name a concern, such as N2. Withdraw its ruling or its merge first.',
  },
  mergesIntoAnother: {
    holds: ({ points }, event) =>
      'into' in event &&
      event.into !== event.key &&
      points.some((point) => point.key === event.into && canMerge(point)),
    reason:
      'A concern merges into another point of the board, which is neither ruled on nor merged.',
    fix: 'Name such a point.',
  },
  pointIsMerged: {
    holds: ({ points }, event) =>
      points.some(({ key, mergedInto }) => 'key' in event && key === event.key && mergedInto),
    reason: 'This point is not merged into another.',
    fix: 'There is nothing to separate.',
  },
  placingIsUntouched: {
    holds: (context, event) => {
      const placed = event.type === 'passage.unplaced' && undoablePlacing(context, event);
      if (!placed) return false;
      if (placed.as === 'concern')
        return context.points.every(
          (each) => each.key !== placed.key || isUntouched(context, each),
        );

      return !context.disagreements.some(
        ({ key, closed }) =>
          key === placed.key &&
          closed?.objection === placed.passage.reply &&
          ANSWERS.includes(closed.as),
      );
    },
    code: 'stale',
    reason: 'You have not placed this passage, or more has been done with its words since.',
    fix: 'Open the reply, and select the words to give them another place.',
  },
  replyIsKnown: {
    holds: ({ replies }, event) =>
      'reply' in event && replies.some(({ uid }) => uid === event.reply),
    code: 'not_found',
    reason: 'This problem has no such reply, or it has been withdrawn.',
    fix: 'Choose one of its replies.',
  },
  replyIsUnanswered: {
    holds: ({ disagreements }, event) =>
      !disagreements.some(
        ({ closed }) =>
          'reply' in event && closed?.objection === event.reply && ANSWERS.includes(closed.as),
      ),
    reason: 'You have already answered an objection in this reply.',
    fix: 'Move the reply to its real author, or rule on that point to change the outcome.',
  },
  stanceHasItsPoint: {
    holds: ({ points }, event) =>
      event.type !== 'passage.placed' ||
      event.as === 'concern' ||
      event.as === 'nothing' ||
      points.some(({ key }) => key === event.key),
    code: 'not_found',
    reason: 'A stance needs a point of the board.',
    fix: 'Name one, such as K1, or place the words as a new concern.',
  },
  softensNoObjection: {
    holds: ({ replies }, event) =>
      event.type !== 'passage.placed' ||
      (event.as !== 'AGREE' && event.as !== 'UNSURE') ||
      !replies
        .find(({ uid }) => uid === event.reply)
        ?.stances.some(({ key, stance }) => key === event.key && isObjection(stance)),
    reason: 'Other words of this reply object to that point.',
    fix: 'Place these as nothing, or correct that stance if it was misread.',
  },
  concernIsUntouched: {
    holds: (context, event) =>
      event.type !== 'passage.placed' ||
      event.as !== 'nothing' ||
      context.points.every((point) => point.key !== event.key || isUntouched(context, point)),
    reason: 'That concern has been taken up since it was raised.',
    fix: 'Rule on its point.',
  },
  /** Taking a passage off the point that it is about could leave that point agreed. */
  byPersonOrOnlyAddsDissent: {
    holds: (context, event) => {
      if (event.type !== 'passage.placed' || event.authority === 'person') return true;

      const [index, another] = event.passages;
      const passage = standingUnclear(context).find(
        (each) => each.reply === event.reply && each.index === index,
      );
      if (!passage || another !== undefined || event.key === null) return false;
      if (event.as === 'concern') return passage.key === null;
      const objects = event.as === 'DISAGREE' || event.as === 'PARTIAL';
      return objects && (passage.key === null || passage.key === event.key);
    },
    code: 'forbidden',
    reason:
      'A model may read an unclear passage only as an objection to its own point or, if it has none, as a concern.',
    fix: 'Place it yourself.',
  },
  /** An objection that is closed or withdrawn from the start would be a way to dismiss the words. */
  byPersonOrObjectionStands: {
    holds: (context, event) => {
      if (event.type !== 'passage.placed' || event.authority === 'person') return true;
      if (event.as === 'concern') return true;

      const after = withPlacement(context, event);
      const author = after.replies.find(({ uid }) => uid === event.reply)?.reviewer;
      return after.disagreements.some(
        (each) => each.key === event.key && each.reviewer === author && isStanding(after, each),
      );
    },
    code: 'forbidden',
    reason: 'That point has been decided or agreed since, so the objection would not stand.',
    fix: 'Place it yourself.',
  },
  disagreementIsOpen: {
    holds: (context, event) => disagreementNamedBy(context, event)?.closed === null,
    code: 'stale',
    reason: 'This disagreement is already closed.',
    fix: 'To change the outcome, rule on its point.',
  },
  disagreementIsResolved: {
    holds: (context, event) =>
      RESOLUTIONS.some((as) => as === disagreementNamedBy(context, event)?.closed?.as),
    code: 'stale',
    reason: 'This disagreement is open, or was closed by a ruling or a correction.',
    fix: 'To reopen what a ruling closed, withdraw the ruling.',
  },
  disagreementIsTheLatest: {
    holds: (context, event) => {
      const named = disagreementNamedBy(context, event);
      const latest = context.disagreements.findLast(
        ({ key, reviewer, closed }) =>
          key === named?.key && reviewer === named.reviewer && closed?.as !== 'misread',
      );
      return named?.key === '' || named === latest;
    },
    code: 'stale',
    reason: 'That reviewer has objected to the point again since.',
    fix: 'Settle its later objection, or rule on the point.',
  },
  withdrawalIsTheReviewers: {
    holds: (context, event) => {
      if (!('resolution' in event) || event.resolution !== 'withdrawn') return true;
      const disagreement = disagreementNamedBy(context, event);
      return disagreement !== undefined && isWithdrawn(context, disagreement);
    },
    reason: 'The reviewer has not withdrawn this objection.',
    fix: 'Accept it, reject it, defer it, or make your own call.',
  },
} satisfies Record<string, Requirement<RoundContext, RoundEvent>>;

export type RequirementName = keyof typeof requirements;

/** What each event needs. */
export const needs = {
  'problem.edited': [],
  'note.added': [],
  'evidence.added': [],
  'alternative.added': [],
  'primary.started': ['primaryIsFree'],
  'primary.stopped': ['endsPresentWork'],
  'analysis.recorded': [],
  'final.recorded': ['hasAnalysis'],
  'question.answered': ['byPerson', 'questionIsCurrent'],
  'answer.withdrawn': ['byPerson', 'questionIsCurrent', 'questionIsAnswered'],
  'question.lapsed': ['byTimer', 'questionIsWaiting'],
  'question.overtaken': ['byNobody', 'hasFinal', 'questionIsWaiting'],
  'question.reasked': ['questionIsCurrent'],
  'point.queried': ['byPerson', 'pointIsOnBoard'],
  'point.merged': ['byPerson', 'pointIsOnBoard', 'isLoneConcern', 'mergesIntoAnother'],
  'point.unmerged': ['byPerson', 'pointIsOnBoard', 'pointIsMerged'],
  'reviewers.chosen': [],
  'reviewer.skipped': ['byPersonOrLedger', 'hasAnalysis'],
  'handoff.recorded': ['hasAnalysis'],
  'reply.added': [],
  'reply.corrected': ['byPerson', 'replyIsKnown', 'pointIsOnBoard'],
  'passage.placed': [
    'replyIsKnown',
    'byPersonOrOnlyAddsDissent',
    'stanceHasItsPoint',
    'softensNoObjection',
    'concernIsUntouched',
    'byPersonOrObjectionStands',
  ],
  'passage.unplaced': ['byPerson', 'replyIsKnown', 'placingIsUntouched'],
  'reply.moved': ['byPerson', 'replyIsKnown'],
  'reviews.outdated': ['byPerson'],
  'reply.withdrawn': ['byPerson', 'replyIsKnown', 'replyIsUnanswered'],
  'cycle.paused': ['hasAnalysis'],
  'cycle.started': [],
  'cycle.analysed': [],
  'cycle.reviewed': [],
  'cycle.resumed': [],
  'cycle.released': [],
  'board.imported': ['byPerson', 'hasAnalysis'],
  'disagreement.imported': [],
  'point.ruled': ['byPerson', 'pointIsOnBoard'],
  'ruling.withdrawn': ['byPerson', 'pointIsOnBoard', 'pointIsRuled'],
  'disagreement.resolved': ['byPerson', 'disagreementIsOpen', 'withdrawalIsTheReviewers'],
  'disagreement.reopened': ['byPerson', 'disagreementIsResolved', 'disagreementIsTheLatest'],
} as const satisfies Record<RoundEvent['type'], readonly RequirementName[]>;

function disagreementNamedBy(
  { disagreements }: RoundContext,
  event: RoundEvent,
): Disagreement | undefined {
  return disagreements.find(({ uid }) => 'uid' in event && uid === event.uid);
}
