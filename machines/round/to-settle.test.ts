import fc from 'fast-check';
import { expect, test } from 'vitest';
import { initialState, step } from '../chart';
import { nextStep } from '../next-step';
import { problemChart } from '../problem/chart';
import { roundChart } from './chart';
import { unconsumedEvents } from './inputs';
import { mattersToSettle } from './to-settle';

const KINDS = { rule: ['point', 'imported', 'confirm'], place: ['unclear'], answer: ['question'] };

const key = fc.constantFrom('K1', 'K2', 'N1', 'N2');
const some = (of) => fc.array(of, { maxLength: 2 });
const of = (type, fields) =>
  fc.record({ type: fc.constant(type), ...fields }, { noNullPrototype: true });

const anyEvent = fc.oneof(
  of('analysis.recorded', {
    isPlan: fc.boolean(),
    questions: fc.subarray(['q']),
    points: fc.uniqueArray(
      fc.record({ key, moved: fc.boolean(), claim: fc.constantFrom('agreed', 'open') }),
      { selector: (point) => point.key },
    ),
  }),
  ...[undefined, undefined, 'sending'].map((sending) =>
    of('reply.added', {
      sending: fc.constant(sending),
      reviewer: fc.constantFrom('ada', 'bob'),
      stances: some(fc.record({ key, stance: fc.constantFrom('AGREE', 'DISAGREE', 'UNSURE') })),
      raised: fc.subarray(['N1', 'N2']),
      unclear: fc.oneof({ weight: 5, arbitrary: fc.constant([]) }, some(fc.option(key))),
      hasVerdict: fc.constant(true),
    }),
  ),
  of('point.ruled', { key }),
  of('point.ruled', { key }),
  of('ruling.withdrawn', { key }),
  of('point.merged', { key, into: key }),
  of('disagreement.resolved', { nth: fc.nat(2), resolution: fc.constantFrom('accept', 'defer') }),
  of('disagreement.reopened', { nth: fc.nat(2) }),
  of('question.answered', { question: fc.constant('q'), assumed: fc.boolean() }),
  of('answer.withdrawn', { question: fc.constant('q'), assumed: fc.boolean() }),
);

test('a step that is the person’s always comes with a card for it', () => {
  const reached = new Set();
  const holds = fc.property(fc.array(anyEvent, { maxLength: 25, size: 'max' }), (events) => {
    let state = initialState(roundChart);
    for (const [index, event] of events.entries()) {
      const { context } = state;
      const whole = {
        id: `event${index}`,
        uid: context.disagreements[event.nth]?.uid ?? `uid${index}`,
        authority: 'person',
        analysis: context.analyses.at(-1) ?? null,
        consumed: unconsumedEvents(context),
        ...event,
      };
      state = step(roundChart, state, whole).state ?? state;

      const next = nextStep(initialState(problemChart), state);
      if (!KINDS[next]) continue;
      reached.add(next);
      expect(mattersToSettle(state.context).some(({ kind }) => KINDS[next].includes(kind))).toBe(
        true,
      );
    }
  });

  fc.assert(holds, { seed: 19, numRuns: 1500 });
  expect(reached.size).toBe(3);
});
