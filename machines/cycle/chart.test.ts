import { expect, test } from 'vitest';
import { initialState, step } from '../chart';
import { cycleChart } from './chart';

const DISPUTED = {
  move: 'review',
  reviewersDue: 0,
  hasNews: true,
  questions: [],
  boardMoved: true,
  atCap: false,
};

const inJob =
  (type, data = {}) =>
  (seen = {}, more = {}) => ({
    type,
    job: 'job',
    ...data,
    seen: { ...DISPUTED, ...seen },
    ...more,
  });

const started = inJob('cycle.started', { rounds: 3 });
const reviewed = inJob('cycle.reviewed');
const turnEnded = inJob('cycle.analysed');
const foundDue = inJob('cycle.resumed', { unasked: true });
const toldToGoOn = inJob('cycle.resumed', { unasked: false, authority: 'person' });
const halted = { type: 'cycle.halted', job: 'job' };
const analysis = { type: 'analysis.recorded' };
const selected = { type: 'problem.selected' };
const lapsed = (question) => ({ type: 'question.lapsed', question });
const answered = (question) => ({ type: 'question.answered', question });

const analysed = (seen) => [analysis, turnEnded(seen)];
const aRound = [reviewed(), analysed()];
const ASKS = { move: 'needsAnswers', questions: ['a', 'b'] };
const waitingForReplies = [started(), reviewed({ reviewersDue: 1 })];
const waitingForAnswers = [started(), reviewed(), analysed(ASKS)];

function after(...events) {
  let state = initialState(cycleChart);
  for (const event of events.flat(3)) {
    const result = step(cycleChart, state, { id: 'id', authority: 'dlg', ...event });
    if (result.refusal) return { refused: event.type, reason: result.refusal.reason };
    state = result.state;
  }
  return { is: state.value, ...state.context };
}

test.each(
  [
    ['nothing', [], 'there is no analysis', started({ move: 'analyse' }), { is: 'analysing' }],
    ['nothing', [], 'points are unsettled', started(), { is: 'reviewing' }],
    ['nothing', [], 'all is settled', started({ move: 'nothingToReview' }), { stop: 'settled' }],
    [
      'the first analysis',
      [started({ move: 'analyse' })],
      'it ends',
      analysed(),
      { is: 'reviewing', roundsDone: 0 },
    ],
    ['reviews', [started()], 'all are in', reviewed(), { is: 'processing' }],
    [
      'reviews',
      [started()],
      'one is missing',
      reviewed({ reviewersDue: 1 }),
      { is: 'awaitingReplies' },
    ],
    ['reviews', [started()], 'none is new', reviewed({ hasNews: false }), { stop: 'noNews' }],
    ['reviews', [started()], 'the cap is reached', reviewed({ atCap: true }), { stop: 'cap' }],
    [
      'reviews',
      [started()],
      'another copy’s end',
      reviewed({}, { job: 'other' }),
      { is: 'reviewing' },
    ],
    [
      'processing',
      [started(), reviewed()],
      'it ends',
      analysed(),
      { is: 'reviewing', roundsDone: 1 },
    ],
    [
      'processing',
      [started(), reviewed()],
      'nothing moved',
      analysed({ boardMoved: false }),
      { stop: 'stalled' },
    ],
    [
      'processing',
      [started(), reviewed()],
      'words are unclear',
      analysed({ move: 'needsPlacing' }),
      { stop: 'unclear' },
    ],
    [
      'two rounds',
      [started(), aRound, aRound],
      'the third ends',
      aRound,
      { stop: 'done', roundsDone: 3 },
    ],
    [
      'two rounds',
      [started(), aRound, aRound],
      'the third asks',
      [reviewed(), analysed(ASKS)],
      { stop: 'questions' },
    ],

    [
      'a wait for replies',
      waitingForReplies,
      'they are in',
      foundDue(),
      { is: 'processing', jobs: ['job', 'job'] },
    ],
    [
      'a wait for replies',
      waitingForReplies,
      'one is missing',
      foundDue({ reviewersDue: 1 }),
      { reason: 'A reviewer has not replied yet.' },
    ],
    [
      'a wait for replies',
      waitingForReplies,
      'the person has chosen',
      [selected, foundDue()],
      { refused: 'cycle.resumed' },
    ],
    [
      'a wait for replies',
      waitingForReplies,
      'the person goes on all the same',
      [selected, toldToGoOn()],
      { is: 'processing' },
    ],
    [
      'a wait for replies',
      waitingForReplies,
      'an agent says to go on',
      toldToGoOn({}, { authority: 'agent' }),
      { refused: 'cycle.resumed' },
    ],
    [
      'a wait for replies',
      waitingForReplies,
      'the primary is run by hand',
      analysis,
      { stop: 'overtaken' },
    ],
    [
      'a wait for replies',
      waitingForReplies,
      'the person ends it',
      { type: 'cycle.released' },
      { stop: 'released' },
    ],

    [
      'a wait for answers',
      waitingForAnswers,
      'one is still open',
      [lapsed('a'), foundDue()],
      { refused: 'cycle.resumed' },
    ],
    [
      'a wait for answers',
      waitingForAnswers,
      'the last is closed after a lapse',
      [lapsed('a'), answered('b'), foundDue()],
      { is: 'reviewing', roundsDone: 1 },
    ],
    [
      'a wait for answers',
      waitingForAnswers,
      'the person gives them all',
      [answered('a'), answered('b')],
      { stop: 'questions' },
    ],

    [
      'a failure in round 2',
      [started(), aRound, reviewed(), halted],
      'the person tries again',
      toldToGoOn(),
      { is: 'processing', roundsDone: 1, rounds: 3 },
    ],
    [
      'a failure in round 2',
      [started(), aRound, reviewed(), halted],
      'nobody asks',
      foundDue(),
      { reason: expect.stringContaining('never restarts') },
    ],
    [
      'a failure that used up the cap',
      [started(), reviewed(), halted],
      'the person tries again',
      toldToGoOn({ atCap: true }),
      { stop: 'cap', jobs: ['job', 'job'] },
    ],
    [
      'a failure in reviews',
      [started(), halted],
      'the person tries again',
      toldToGoOn(),
      { is: 'reviewing' },
    ],
    [
      'a crash just after an analysis',
      [started(), reviewed(), analysis, halted],
      'the person tries again',
      toldToGoOn(),
      { is: 'reviewing', roundsDone: 1 },
    ],
    [
      'rounds that have ended',
      [started({ move: 'nothingToReview' })],
      'told to go on',
      toldToGoOn(),
      { reason: expect.stringContaining('No automatic rounds') },
    ],
  ].map(([given, past, when, events, then]) => ({ given, past, when, events, then })),
)('given $given, when $when', ({ past, events, then }) => {
  expect(after(past)).not.toHaveProperty('refused');
  expect(after(past, events)).toMatchObject(then);
});
