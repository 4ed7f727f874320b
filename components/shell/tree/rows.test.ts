import { expect, test } from 'vitest';
import type { ProblemSummary } from '@/components/problem/types';
import { outlineOf, rowsOf, type TreeRow } from './rows';
import { findProblems, problemMatcher } from './search';

const problem = (id: number, title: string, parentId: number | null = null) =>
  ({ id, title, parentId, updatedAt: '2026-01-01T00:00:00Z' }) as ProblemSummary;

const problems = [
  problem(1, 'Emails'),
  problem(2, 'Retry policy', 1),
  problem(3, 'Café menu', 1),
  problem(4, 'Retry 2 times', 2),
  problem(6, 'Its parent was deleted', 5),
];
const outline = outlineOf(problems);
const drawn = (rows: TreeRow[]) => rows.map((row) => '-'.repeat(row.level - 1) + row.problem.id);

test('puts the newest problem on top, and keeps one whose parent is gone', () => {
  expect(drawn(rowsOf(outline, new Set()))).toEqual(['6', '1', '-2', '--4', '-3']);
});

test('hides what is beneath a collapsed problem', () => {
  expect(drawn(rowsOf(outline, new Set([2])))).toEqual(['6', '1', '-2', '-3']);
});

test.each([
  ['TIMES  retry', ['1', '-2', '--4']],
  ['#3', ['1', '-3']],
  ['cafe\u0301', ['1', '-3']],
  ['.*', []],
])('filtering by %j shows the matches and the problems above them', (query, expected) => {
  expect(drawn(rowsOf(outline, new Set(), problemMatcher(query)))).toEqual(expected);
});

test('a number finds its problem before titles that contain it', () => {
  expect(findProblems(problems, '2', 5).map(({ id }) => id)).toEqual([2, 4]);
});
