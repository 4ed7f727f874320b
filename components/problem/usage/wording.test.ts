import { expect, test } from 'vitest';
import { sumUsage } from '@/server/jobs/usage';
import { caveatsOf, describeUsage, partsOfInput, partsOfOutput } from './wording';

const totalOf = (...usages) =>
  sumUsage(usages.map((usage) => ({ usage, failure: null, durationMs: 1, sharedBy: 1 })));

const FULL = { costUsd: 0.42, inputTokens: 12_400, outputTokens: 3100 };

test.each([
  [[FULL], '$0.42 · 12.4K tokens in · 3.1K out'],
  [[null], 'Usage not reported'],
  [[{ ...FULL, costUsd: null }], 'Cost not reported · 12.4K tokens in · 3.1K out'],
  [[{ costUsd: 0 }], '$0.00 · tokens not reported'],
  [[FULL, null], '$0.42 · 12.4K tokens in · 3.1K out · partial'],
  [[{ ...FULL, partial: true }], '$0.42 · 12.4K tokens in · 3.1K out · partial'],
])('the runs %j read as "%s"', (usages, expected) => {
  expect(describeUsage(totalOf(...usages))).toBe(expected);
});

test('work that goes on may still report what is missing', () => {
  const soFar = (usage) => describeUsage(totalOf(usage), { soFar: true });

  expect(soFar(null)).toBe('No usage reported yet');
  expect(soFar({ inputTokens: 900, partial: true })).toBe('900 tokens in so far');
});

test('a total says how much of the picture it is', () => {
  expect(caveatsOf(totalOf(FULL, { inputTokens: 5, partial: true }, null))).toEqual([
    'Only 1 of 3 runs reported a cost.',
    'Only 2 of 3 runs reported tokens.',
    '1 run did not finish, and may have used more.',
  ]);
});

test('cached and reasoning tokens are parts of the input and the output', () => {
  const total = totalOf({
    ...FULL,
    cacheReadTokens: 9000,
    cacheWriteTokens: 0,
    reasoningTokens: 700,
  });

  expect(partsOfInput(total)).toBe('incl. 9K cached');
  expect(partsOfOutput(total)).toBe('incl. 700 reasoning');
  expect(partsOfInput(totalOf(FULL))).toBeNull();
});
