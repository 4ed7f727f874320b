import { expect, test } from 'vitest';
import { formatAge, formatBytes, formatCost, formatDuration, formatTokens, plural } from './format';

test('counts and sizes', () => {
  expect([0, 1, 1200].map((n) => plural(n, 'reply', 'replies'))).toEqual([
    '0 replies',
    '1 reply',
    '1,200 replies',
  ]);
  expect([1023, 1536, 2 * 1024 ** 2].map(formatBytes)).toEqual(['1023 B', '1.5 KiB', '2 MiB']);
  expect([950, 12_400, 999_999].map(formatTokens)).toEqual(['950', '12.4K', '1M']);
});

test('a small cost does not read as free', () => {
  expect([0, 0.004, 1.5].map(formatCost)).toEqual(['$0.00', '<$0.01', '$1.50']);
});

test('a duration never shows sixty of a unit', () => {
  expect([400, 59_999, 60_000, 3_599_999, 3_660_000].map(formatDuration)).toEqual([
    '<1s',
    '59s',
    '1m 0s',
    '59m 59s',
    '1h 1m',
  ]);
});

test('an age is relative within a week', () => {
  const now = new Date(2025, 5, 20, 12).getTime();
  const minutesAgo = [-1, 5, 180, 60 * 48, 60 * 24 * 10];

  expect(minutesAgo.map((minutes) => formatAge(new Date(now - minutes * 60_000), now))).toEqual([
    'just now',
    '5m ago',
    '3h ago',
    '2d ago',
    'Jun 10, 2025',
  ]);
});
