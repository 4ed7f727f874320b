import { expect, test } from 'vitest';
import { readReply } from '@/server/reading/replies/read-reply';
import { passagesOn } from './passages';
import { pagesOf } from './reply-pages';

function receiptOf(body: string) {
  return { ...readReply(body, { keys: ['K1'], asked: ['K1'] }), newPoints: [], quotes: [] };
}

test('a passage that runs over a page keeps its kind and its first line, and loses no row', () => {
  const body = `[K1] AGREE: it holds.\n\n${'The mailer bills twice.\n'.repeat(600)}`;
  const receipt = receiptOf(body);
  const passages = pagesOf(body).map((page) => passagesOn(page, receipt));

  expect(passages[1]?.[0]).toMatchObject({ kind: 'unclear', line: 3 });
  expect(passages.flat().flatMap(({ rows }) => rows)).toHaveLength(601);
});

test('a reply that was stored without marks shows its stances, and every other line', () => {
  const body = 'Thanks.\n\n[K1] DISAGREE: too slow.\nFar too slow.';
  const [page] = pagesOf(body);

  expect(passagesOn(page!, { ...receiptOf(body), marks: [] })).toMatchObject([
    { kind: null, line: 1 },
    { kind: 'stance', keys: ['K1'], line: 3 },
    { kind: null, line: 4 },
  ]);
});
