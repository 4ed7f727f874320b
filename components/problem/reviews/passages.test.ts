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
  const passages = pagesOf(body).map((page) => passagesOn(page, { body, receipt }));

  expect(passages[1]?.[0]).toMatchObject({ kind: 'unclear', line: 3 });
  expect(passages.flat().flatMap(({ rows }) => rows)).toHaveLength(601);
});

test('a reply that was stored without marks shows its stances, and every other line', () => {
  const body = 'Thanks.\n\n[K1] DISAGREE: too slow.\nFar too slow.';
  const [page] = pagesOf(body);

  expect(passagesOn(page!, { body, receipt: { ...receiptOf(body), marks: [] } })).toMatchObject([
    { kind: null, line: 1 },
    { kind: 'stance', keys: ['K1'], line: 3 },
    { kind: null, line: 4 },
  ]);
});

test('no mark is shown on other words once a redaction has taken lines out', () => {
  const receipt = receiptOf('[K1] AGREE: the key is\nAAAA\nBBBB\n\nNEW: It leaks.\n\nThanks!');
  const body = '[K1] AGREE: the key is\n[redacted]\n\nNEW: It leaks.\n\nThanks!';

  const passages = passagesOn(pagesOf(body)[0]!, { body, receipt });
  expect(passages.map(({ kind }) => kind)).toEqual([null, null, null, null]);
});
