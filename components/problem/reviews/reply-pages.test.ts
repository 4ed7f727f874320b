import { expect, test } from 'vitest';
import { readReply } from '@/server/reading/replies/read-reply';
import { pageOfLine, pagesOf } from './reply-pages';

function lineOf(body: string, line: number) {
  const pages = pagesOf(body);
  const page = pages[pageOfLine(pages, line)];
  return page?.lines[line - page.firstLine];
}

test.each(['\n', '\r\n', '\r'])('numbers lines ending in %j as the receipt does', (ending) => {
  const body = [...Array(700).fill(''), '[K1] AGREE: it holds.'].join(ending);
  const [stance] = readReply(body, { keys: ['K1'], asked: ['K1'] }).stances;

  expect(lineOf(body, stance?.line ?? 0)).toBe('[K1] AGREE: it holds.');
});

test('spreads a huge line over pages, losing none of it and keeping the numbers', () => {
  const huge = 'word '.repeat(30_000);
  const body = `first\n${huge}\nlast`;
  const pages = pagesOf(body);

  expect(pages.map(({ firstLine }) => firstLine)).toEqual([1, 2, 2, 2, 3]);
  expect(pages.flatMap(({ lines }) => lines).join('')).toBe(`first${huge}last`);
  expect(pageOfLine(pages, 2)).toBe(1);
  expect(lineOf(body, 3)).toBe('last');
});
