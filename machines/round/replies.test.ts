import fc from 'fast-check';
import { expect, test } from 'vitest';
import { initialState, step } from '../chart';
import { PLACES, isObjection, STANCES } from '../stance';
import { unconsumedEvents } from './inputs';
import { isSettled, isStanding, stancesOn, standingUnclear, statusOf } from './board';
import { roundChart } from './chart';

const KEYS = ['K1', 'K2'];
const REVIEWERS = ['ada', 'bob'];
const pick = (items, n) => items[n % items.length];
const replyOf = ({ replies }, n) => pick(replies, n)?.uid;

/** Each takes the context, a uid, and random numbers for its details. */
const EVENTS = {
  'analysis.recorded': (context, uid, [a]) => ({
    uid,
    consumed: unconsumedEvents(context),
    questions: [],
    points: KEYS.map((key) => ({ key, moved: a % 3 === 0, claim: 'agreed' })),
  }),
  'reply.added': ({ analyses }, uid, [a, b, c, d]) => ({
    uid,
    reviewer: pick(REVIEWERS, a),
    analysis: analyses.at(-1),
    stances: [{ key: pick(KEYS, b), stance: pick(STANCES, c) }],
    raised: d % 5 === 0 ? [`N-${uid}`] : [],
    unclear: pick([[], [], ['K1'], [null], ['K2', null]], d >> 1),
    hasVerdict: true,
  }),
  'passage.placed': (context, uid, [a, b, c, d]) => {
    const passage = pick(context.unclear, a);
    const as = pick(PLACES, b);
    const key = { concern: `N-${uid}`, nothing: null }[as];
    return {
      reply: passage?.reply ?? replyOf(context, a),
      passages: passage && d % 4 > 0 ? [passage.index] : [],
      as,
      key: key === undefined ? pick(KEYS, c) : key,
    };
  },
  'reply.corrected': (context, _, [a, b, c]) => ({
    reply: replyOf(context, a),
    key: pick(KEYS, b),
    stance: pick([null, ...STANCES], c),
  }),
  'reply.moved': (context, _, [a, b]) => ({
    reply: replyOf(context, a),
    reviewer: pick(REVIEWERS, b),
    analysis: context.analyses[pick(context.replies, a)?.round - 1],
  }),
  'reply.withdrawn': (context, _, [a]) => ({ reply: replyOf(context, a) }),
  'point.ruled': (_, uid, [a]) => ({ uid, key: pick(KEYS, a) }),
  'ruling.withdrawn': (_, __, [a]) => ({ key: pick(KEYS, a) }),
  'passage.unplaced': ({ placed }, _, [a]) => ({
    reply: pick(placed, a)?.passage.reply,
    passage: pick(placed, a)?.passage.index,
  }),
  'disagreement.reopened': ({ disagreements }, _, [a]) => ({ uid: pick(disagreements, a)?.uid }),
  'disagreement.resolved': ({ disagreements }, _, [a, b]) => ({
    uid: pick(disagreements, a)?.uid,
    resolution: pick(['accept', 'reject', 'withdrawn'], b),
  }),
};

const moves = fc.array(
  fc.record({
    type: fc.constantFrom(...Object.keys(EVENTS), 'reply.added', 'reply.added', 'passage.placed'),
    numbers: fc.array(fc.nat(59), { minLength: 4, maxLength: 4 }),
    authority: fc.constantFrom('person', 'person', 'agent'),
  }),
  { maxLength: 30, size: 'max' },
);

function* walk(sequence) {
  let state = initialState(roundChart);
  const first = { type: 'analysis.recorded', numbers: [0], authority: 'agent' };

  for (const [index, { type, numbers, authority }] of [first, ...sequence].entries()) {
    const id = `e${index}`;
    const event = { ...EVENTS[type](state.context, id, numbers), type, id, authority };
    const { state: next } = step(roundChart, state, event);
    if (next) yield { before: state.context, event, value: next.value, context: next.context };
    state = next ?? state;
  }
}

test('however replies are placed, corrected, moved and withdrawn, dissent follows its author', () => {
  const taken = new Set();
  const property = fc.property(moves, (sequence) => {
    for (const { event, context } of walk(sequence)) {
      taken.add(event.type);

      for (const [key, reviewer] of KEYS.flatMap((key) => REVIEWERS.map((name) => [key, name]))) {
        const said = stancesOn(context, key).filter((held) => held.reviewer === reviewer);
        const real = context.disagreements.filter(
          (each) => each.key === key && each.reviewer === reviewer && each.closed?.as !== 'misread',
        );
        const last = said.findLast(({ stance }) => stance !== 'UNSURE');
        const open = real.filter(({ closed }) => closed === null);

        if (last && isObjection(last.stance)) {
          expect(real.filter(({ closed }) => closed?.as !== 'withdrawn')).not.toEqual([]);
        }
        if (!said.some(({ stance }) => isObjection(stance))) expect(open).toEqual([]);
      }
    }
  });
  fc.assert(property, { seed: 14, numRuns: 500 });
  expect([...taken].sort()).toEqual(Object.keys(EVENTS).sort());
});

test('an unclear passage holds up its point and the debate, and no model lifts that but by dissent', () => {
  let readings = 0;
  const property = fc.property(moves, (sequence) => {
    for (const { before, event, value, context } of walk(sequence)) {
      const standing = standingUnclear(context);
      if (standing.length > 0) expect(value).not.toBe('settled');

      for (const point of context.points.filter(({ ruling }) => ruling === null)) {
        if (!standing.some(({ key }) => key === point.key)) continue;
        expect(statusOf(context, point)).not.toBe('agreed');
        expect(isSettled(context, point)).toBe(false);
      }

      if (event.authority === 'person') continue;
      const lifted = standingUnclear(before).filter((each) => !standing.includes(each));
      expect(lifted).toHaveLength(event.type === 'passage.placed' ? 1 : 0);
      for (const { reply, key } of lifted) {
        readings += 1;
        const { reviewer } = context.replies.find(({ uid }) => uid === reply);
        const stands = context.disagreements.some(
          (each) =>
            each.key === (key ?? event.key) &&
            each.reviewer === reviewer &&
            isStanding(context, each),
        );
        const raised = context.points.some((point) => point.raised?.eventId === event.id);
        expect(stands || (key === null && raised)).toBe(true);
      }
    }
  });
  fc.assert(property, { seed: 15, numRuns: 500 });
  expect(readings).toBeGreaterThan(10);
});

test('a concern that one copy withdrew returns with the objection that another copy made to it', () => {
  const reply = {
    type: 'reply.added',
    analysis: null,
    stances: [],
    raised: [],
    unclear: [],
    hasVerdict: true,
  };
  const { context } = [
    { ...reply, uid: 'a', reviewer: 'ada', raised: ['N1'] },
    { type: 'reply.withdrawn', reply: 'a' },
    { ...reply, uid: 'b', reviewer: 'bob', stances: [{ key: 'N1', stance: 'DISAGREE' }] },
  ].reduce(
    (state, event) =>
      step(roundChart, state, { id: event.type, authority: 'person', ...event }).state,
    initialState(roundChart),
  );

  expect(context.points.map((point) => statusOf(context, point))).toEqual(['disputed']);
});
