import { expect, test } from 'vitest';
import { compareRounds } from './round-fields';

const option = (title, description = '') => ({ title, description, evidence: [] });
const point = (key, primary) => ({ key, topic: 'Polling', primary, status: 'open', evidence: [] });

const round = (changes = {}) => ({
  summary: 'It sends twice.',
  solution: option('An outbox'),
  alternatives: [option('A lock', 'In Redis'), option('Do nothing')],
  points: [point('K1', 'Every 5 seconds'), point('K2', 'Keep rows for a week')],
  questions: [],
  openPoints: [],
  subproblems: [],
  ...changes,
});

const outline = (earlier, later) =>
  compareRounds(earlier, later).map(({ kind, name }) => `${kind} ${name}`);

test('parts are matched by key or title, so a new order is no change', () => {
  const { points, alternatives } = round();
  const reordered = round({ points: points.toReversed(), alternatives: alternatives.toReversed() });

  expect(outline(round(), reordered)).toEqual([]);
});

test('fields are changed, added or removed, whichever way round the rounds are', () => {
  const later = round({
    points: [point('K1', 'Every second'), point('K3', 'Alert on a backlog')],
    questions: [{ question: 'How late?', assumption: 'A minute' }],
  });

  expect(outline(round(), later)).toEqual([
    'changed Point K1',
    'added Point K3',
    'added Question',
    'removed Point K2',
  ]);
  expect(outline(later, round())).toContain('removed Question');
  expect(compareRounds(round(), later)[0]).toMatchObject({
    before: expect.stringContaining('Every 5 seconds'),
    after: expect.stringContaining('Every second'),
  });
});

test('a change of evidence alone is a change', () => {
  const evidence = [{ quote: 'send(order)', source: 'worker.js:2' }];

  expect(outline(round(), round({ solution: { ...option('An outbox'), evidence } }))).toEqual([
    'added Evidence for the proposal',
  ]);
});

test('two alternatives with one title are both compared', () => {
  const twins = (first) =>
    round({ alternatives: [option('A lock', first), option('A lock', 'B')] });

  expect(compareRounds(twins('A'), twins('C'))).toMatchObject([
    { kind: 'changed', before: 'A lock\nA', after: 'A lock\nC' },
  ]);
});
