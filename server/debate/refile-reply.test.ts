import { expect, test } from 'vitest';
import { debate } from '@/server/testing/debate';

const REPLY = '[K1] AGREE: fine\n[K2] DISAGREE: slow\nNEW: Nobody hears of a failed write.';

const owing = ({ reviewers }) => reviewers.filter((each) => each.owesReply).map(({ name }) => name);

test('a moved reply takes its stances, objections and concerns to its real author', async () => {
  const { person, agent, reply, show } = await debate();
  const { replyId } = await reply('ada', REPLY);
  await expect(agent.reviews.moveReply({ replyId, reviewer: 'bob' })).rejects.toThrow(/person/);
  await person.reviews.moveReply({ replyId, reviewer: 'Bob' });

  const problem = await show();
  expect(problem).toMatchObject({
    replies: [{ reviewer: 'bob' }],
    board: [
      { confirmedBy: ['bob'] },
      { disagreements: [{ reviewer: 'bob', state: 'standing', argument: 'slow' }] },
      { raisedBy: 'bob' },
    ],
  });
  expect(owing(problem)).toEqual(['ada']);
  expect(await person.reviews.scorecard()).toMatchObject([{ reviewer: 'bob', objections: 1 }]);
});

test('a withdrawn reply counts for nothing, and can still be read', async () => {
  const { person, reply, show } = await debate(['ada']);
  const { replyId } = await reply('ada', REPLY);
  await person.reviews.withdrawReply({ replyId });

  const problem = await show();
  expect(problem).toMatchObject({
    replies: [],
    withdrawnReplies: [{ id: replyId }],
    unprocessed: { replies: 0 },
    board: [{ status: 'open' }, { status: 'open', disagreements: [] }],
  });
  expect(owing(problem)).toEqual(['ada']);
  expect(await person.reviews.reply({ replyId })).toMatchObject({ body: REPLY, withdrawn: true });

  await reply('ada', 'NEW: Something else breaks.');
  expect((await show()).board.at(-1)).toMatchObject({ key: 'N2', topic: 'Something else breaks.' });
});

test('an objection that the person has answered can be moved, but not withdrawn', async () => {
  const { person, reply, point } = await debate();
  const { replyId } = await reply('ada', REPLY);
  const disagreementId = (await point('K2')).disagreements[0].id;
  await person.board.resolve({ disagreementId, resolution: 'accept', note: 'True.' });

  await expect(person.reviews.withdrawReply({ replyId })).rejects.toThrow('already answered');
  await person.reviews.moveReply({ replyId, reviewer: 'bob' });
  expect((await point('K2')).disagreements).toMatchObject([
    { reviewer: 'bob', resolution: 'accept', note: 'True.', argument: 'slow' },
  ]);
});

test('withdrawing a reply leaves the same concern of another reviewer on the board', async () => {
  const { person, reply, point } = await debate();
  const { replyId } = await reply('ada', REPLY);
  await reply('bob', REPLY);
  await person.reviews.withdrawReply({ replyId });

  expect(await point('N1')).toMatchObject({ raisedBy: 'bob', highlights: [{ reviewer: 'bob' }] });
});
