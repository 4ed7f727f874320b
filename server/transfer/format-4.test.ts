import { expect } from 'vitest';
import { testStoredFormat } from '@/server/testing/stored-format';

/** The first work was reviewed, commented on, fixed and accepted. The second met a conflict. */
async function expectContents({ person }) {
  expect((await person.problems.list()).map(({ state }) => state)).toEqual(['accepted', 'built']);
  expect(await person.sending.list({ problemId: 1 })).toMatchObject([
    { stands: true, findings: [{ key: 'N1', severity: 'major', status: 'fixed' }] },
    { stands: true, comments: [{ path: 'src/outbox.js', line: 1, body: 'Name it outbox' }] },
  ]);
  expect(await person.sending.list({ problemId: 2 })).toMatchObject([
    { outcome: 'kept', obstacles: [{ path: 'README.md' }] },
  ]);

  // What is in the files governs them, and what was only kept does not.
  expect(await person.code.why({ place: '.' })).toMatchObject({
    decisions: [{ id: 'p-1', governs: { ground: 'built' } }],
  });
}

testStoredFormat(4, expectContents, { state: { problem: 'accepted' } });
