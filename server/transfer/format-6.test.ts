import { expect } from 'vitest';
import { testStoredFormat } from '@/server/testing/stored-format';

/** #1 went from proposals to an approval that superseded a record. #2 has merged concerns, and was moved under it. */
async function expectContents({ person }) {
  const first = await person.problems.get({ problemId: 1 });
  expect(first).toMatchObject({
    state: 'approved',
    cards: [],
    answers: [{ text: 'About 5,000.' }],
    children: [{ id: 2 }],
  });
  expect(first.alternatives.map(({ origin }) => origin).sort()).toEqual([
    'final',
    'primaryProposal',
    'reviewerProposal',
    'reviewerProposal',
  ]);

  const second = await person.problems.get({ problemId: 2 });
  expect(second.unclear).toMatchObject([{ reviewer: 'bob', key: 'K1' }]);
  expect(second.board.filter(({ mergedInto }) => mergedInto)).toMatchObject([
    { key: 'N3', mergedInto: 'N1' },
  ]);

  for (const place of ['src/worker.js', 'docs/mail.md'])
    expect((await person.code.why({ place })).decisions).toMatchObject([{ id: 'p-1' }]);
}

testStoredFormat(6, expectContents, { state: { problem: 'approved' } });
