import { expect, test } from 'vitest';
import { LIMITS, readLimit, showLimit } from './limits';

test.each([
  ['tokens', '200000', 200_000],
  ['tokens', ' 200,000 ', 200_000],
  ['tokens', '1 500 000', 1_500_000],
  ['tokens', '', null],
  ['cost', '$2.50', 2.5],
  ['cost', '.5', 0.5],
  ['primaryTime', '1.5', 90],
] as const)('%s: %j is stored as %j', (limit, typed, value) => {
  expect(readLimit(LIMITS[limit], typed)).toEqual({ value });
});

test.each([
  ['tokens', '200.000'],
  ['tokens', '200k'],
  ['cost', '2,50'],
  ['cost', '0,500'],
  ['cost', '-1'],
  ['primaryTime', '1h'],
] as const)('%s: %j is refused, not guessed at', (limit, typed) => {
  expect(readLimit(LIMITS[limit], typed)).toHaveProperty('error');
});

test('a time limit that is shown in minutes reads back as the same seconds', () => {
  for (const seconds of [1, 59, 100, 1800]) {
    const shown = showLimit(LIMITS.primaryTime, seconds);
    expect(readLimit(LIMITS.primaryTime, shown)).toEqual({ value: seconds });
  }
});
