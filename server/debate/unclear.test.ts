import { describe, expect, test } from 'vitest';
import { debate } from '@/server/testing/debate';
import { SAMPLE_POINTS } from '@/server/testing/samples';

const RESERVATION = '[K2] AGREE: on paper. However, it loses orders under load.';
const AFTERTHOUGHT = 'The migration empties the table before it copies it.';
const RESERVED = `[K1] AGREE: fine\n${RESERVATION}`;
const WITH_AFTERTHOUGHT = `[K1] AGREE: fine\n[K2] AGREE: fine\n\n---\n\n${AFTERTHOUGHT}`;
const AGREES = '[K1] AGREE: fine\n[K2] AGREE: fine';

async function preview({ person, problemId, show }) {
  await person.decisions.acceptAnalysis({ problemId, analysisId: (await show()).analysis.id });
  return person.decisions.previewApproval({ problemId });
}

describe('an unclear passage', () => {
  test('keeps its point open although another reviewer agrees, and the approval lists it', async () => {
    const board = await debate();
    const { replyId } = await board.reply('ada', RESERVED);
    await board.reply('bob', AGREES);
    await board.analyse();

    const text = expect.stringContaining('However, it loses orders under load.');
    expect(await board.point('K2')).toMatchObject({ status: 'open', settled: false });
    expect(await board.person.compat.parse({ reviewId: replyId })).toMatchObject({
      points: [{ key: 'K1' }],
      unclear: [{ key: 'K2', text, line: 2 }],
      warnings: [expect.stringContaining('unclear')],
    });
    expect((await preview(board)).unansweredWords).toMatchObject([
      { kind: 'unclear', key: 'K2', reviewer: 'ada', text },
    ]);
  });

  test('on no point keeps the debate from being settled, until it is placed as nothing', async () => {
    const { person, agent, reply, analyse, show } = await debate(['ada']);
    const { replyId } = await reply('ada', WITH_AFTERTHOUGHT);
    await analyse();
    expect(await show()).toMatchObject({ nextStep: 'place', unclear: [{ text: AFTERTHOUGHT }] });

    const placing = { replyId, selection: { line: 6 }, as: 'nothing' };
    await expect(agent.reviews.place(placing)).rejects.toThrow(/Only the person/);
    await person.reviews.place(placing);

    expect(await show()).toMatchObject({ nextStep: 'finalise', replies: [{ warnings: [] }] });
    await expect(person.reviews.place(placing)).rejects.toThrow('nothing to take back');
  });

  test('placed as an objection goes into the brief in its author’s words', async () => {
    const board = await debate(['ada']);
    const { replyId } = await board.reply('ada', RESERVED);
    const placing = { replyId, selection: { passage: 0 }, as: 'DISAGREE', severity: 'blocker' };
    await board.person.reviews.place(placing);

    const [first] = (await board.show()).board;
    expect(first).toMatchObject({ key: 'K2', status: 'disputed', severity: 'blocker' });
    await expect(board.person.reviews.place(placing)).rejects.toThrow('already been placed');

    const disagreementId = first.disagreements[0].id;
    await board.person.board.resolve({ disagreementId, resolution: 'accept' });
    expect((await preview(board)).brief).toMatch(/act on it: ".*it loses orders under load\."/);
  });

  test('placed as a concern becomes a point, and needs a point to be a stance', async () => {
    const { person, reply, point } = await debate(['ada']);
    const { replyId } = await reply('ada', WITH_AFTERTHOUGHT);
    const selection = { passage: 0 };

    await expect(person.reviews.place({ replyId, selection, as: 'PARTIAL' })).rejects.toThrow(
      'needs a point',
    );
    await person.reviews.place({ replyId, selection, as: 'concern' });
    expect(await point('N1')).toMatchObject({ topic: AFTERTHOUGHT, raisedBy: 'ada' });
  });

  test('is answered by a ruling on its point, but not by one that came before it', async () => {
    const { person, problemId, reply, show } = await debate();
    await reply('ada', RESERVED);
    await person.board.rule({ problemId, key: 'K2', call: { side: 'primary' } });
    expect((await show()).unclear).toEqual([]);

    await reply('bob', RESERVED);
    expect((await show()).unclear).toMatchObject([{ reviewer: 'bob' }]);

    await person.board.withdrawRuling({ problemId, key: 'K2' });
    expect((await show()).unclear).toHaveLength(2);
  });
});

describe('any words of a reply', () => {
  const BODY = '[K1] AGREE: fine\r\n[K2] DISAGREE: slow. Nobody hears\r\nof a failed write.';

  test('can be placed, whatever their line ends, and leave the stance around them', async () => {
    const { person, reply, point } = await debate(['ada']);
    const { replyId } = await reply('ada', BODY);
    const words = 'Nobody hears\nof a failed write.';

    await person.reviews.place({ replyId, selection: { words }, as: 'concern' });
    expect(await point('N1')).toMatchObject({ topic: words, highlights: [{ line: 2 }] });
    expect(await point('K2')).toMatchObject({ status: 'disputed' });
  });

  test('can be taken back, which restores the stance that was read', async () => {
    const { person, reply, point } = await debate(['ada']);
    const { replyId } = await reply('ada', WITH_AFTERTHOUGHT);
    const selection = { line: 6 };

    await person.reviews.place({ replyId, selection, as: 'DISAGREE', key: 'K1' });
    expect((await point('K1')).disagreements).toMatchObject([{ argument: AFTERTHOUGHT }]);

    await person.reviews.place({ replyId, selection, as: 'nothing' });
    expect(await point('K1')).toMatchObject({ status: 'agreed', stances: [{ reason: 'fine' }] });
  });

  test('must be the reviewer’s, and cannot soften its objection', async () => {
    const { person, reply } = await debate(['ada']);
    const { replyId } = await reply('ada', BODY);
    const place = (words, as) =>
      person.reviews.place({ replyId, selection: { words }, as, key: 'K2' });

    await expect(place('Nobody minds', 'DISAGREE')).rejects.toThrow('no such words');
    await expect(place('Nobody hears', 'AGREE')).rejects.toThrow('object to that point');
  });

  test('that were misread as a stance or a concern can be placed as nothing', async () => {
    const { person, reply, show } = await debate(['ada']);
    const { replyId } = await reply('ada', '[K2] DISAGREE: slow\nNEW: Thanks for asking me twice');

    for (const line of [1, 2])
      await person.reviews.place({ replyId, selection: { line }, as: 'nothing' });
    expect((await show()).board).toMatchObject([{ key: 'K1' }, { status: 'open', stances: [] }]);
  });
});

describe('the primary', () => {
  test('is given the passages, and places them by quoting them', async () => {
    const { person, problemId, reply, analyse, show, point } = await debate();
    await reply('ada', RESERVED);
    await reply('bob', WITH_AFTERTHOUGHT);

    const { text } = await person.primary.copyPrompt({ problemId, stage: 'analyse' });
    expect(text).toMatch(/## Unclear passages\s+From Reviewer A, on K2: .*loses orders/);

    await analyse({
      unclear: [
        { quote: 'However, it loses orders', as: 'objection' },
        { quote: AFTERTHOUGHT, as: 'concern' },
      ],
    });
    expect(await show()).toMatchObject({ unclear: [], analysis: { warnings: [] } });
    expect((await point('K2')).disagreements).toMatchObject([
      { argument: expect.stringContaining('on paper'), objection: { primarysReading: true } },
    ]);
    expect(await point('N1')).toMatchObject({
      dropped: false,
      highlights: [{ reviewer: 'bob', text: AFTERTHOUGHT, placedBy: 'primary' }],
    });
  });

  test.each([
    ['as agreement', { quote: RESERVATION, as: 'agree' }],
    ['as nothing', { quote: RESERVATION, as: 'nothing' }],
    ['off its point', { quote: 'However, it loses orders', as: 'concern' }],
    ['on another point', { quote: 'However, it loses orders', as: 'objection', point: 'K1' }],
    ['in other words', { quote: 'However, it drops a few orders', as: 'objection' }],
    ['by one word', { quote: 'However', as: 'objection' }],
  ])('cannot place one %s', async (_, reading) => {
    const { reply, analyse, show } = await debate(['ada']);
    await reply('ada', RESERVED);
    await analyse({ unclear: [reading] });

    expect(await show()).toMatchObject({
      unclear: [{ key: 'K2' }],
      board: [{ status: 'agreed' }, { status: 'open' }],
      analysis: { warnings: [expect.stringMatching(/^Left out/)] },
    });
  });

  test('cannot hide one on a point that is decided, and nor does the person’s placing', async () => {
    const board = await debate(['ada']);
    const { person, problemId } = board;
    const { replyId } = await board.reply('ada', WITH_AFTERTHOUGHT);
    await person.board.rule({ problemId, key: 'K1', call: { side: 'primary' } });

    await board.analyse({ unclear: [{ quote: AFTERTHOUGHT, as: 'objection', point: 'K1' }] });
    expect((await board.show()).unclear).toHaveLength(1);

    await person.reviews.place({ replyId, selection: { passage: 0 }, as: 'DISAGREE', key: 'K1' });
    expect((await preview(board)).unansweredWords).toMatchObject([
      { kind: 'objection', text: AFTERTHOUGHT },
    ]);
  });

  test('has its answer to a question in the history of that point', async () => {
    const { person, problemId, analyse, history } = await debate([]);
    await person.board.ask({ problemId, key: 'K2', reviewer: null, question: 'Why five?' });
    await analyse({ changes: ['K1 is as it was.', '[K2] Five keeps the database idle.'] });

    expect((await history('K2')).slice(1)).toMatchObject([
      { kind: 'query' },
      { kind: 'answer', text: '[K2] Five keeps the database idle.' },
    ]);
  });
});

describe('a stance keeps its words', () => {
  test('when it is set by hand', async () => {
    const { person, reply, point } = await debate();
    const reserved = await reply('ada', RESERVED);
    const prose = await reply('bob', 'Polling will not keep up on Mondays.');

    for (const { replyId } of [reserved, prose]) {
      await person.reviews.correctStance({ replyId, key: 'K2', stance: 'DISAGREE' });
    }
    expect((await point('K2')).disagreements).toMatchObject([
      { argument: expect.stringContaining('it loses orders') },
      { argument: 'Polling will not keep up on Mondays.' },
    ]);
  });

  test('when it is repeated without them', async () => {
    const board = await debate(['ada']);
    const { person, problemId } = board;
    await board.reply('ada', '[K2] DISAGREE: two pollers send the same row');
    const advice = { point: 'K2', reviewer: 'A', recommendation: 'reject', reason: 'One poller.' };
    await board.analyse({ objections: [advice] });
    await board.reply('ada', '[K2] DISAGREE: as I said before');

    const argument = /as I said before[^]*two pollers send the same row/;
    const { text } = await person.reviews.peekHandoff({ problemId, reviewer: 'ada', full: true });
    expect(text).toMatch(new RegExp(`${argument.source}[^]*answer to your objection`));

    const disagreementId = (await board.point('K2')).disagreements[0].id;
    await person.board.resolve({ disagreementId, resolution: 'accept' });
    expect((await preview(board)).brief).toMatch(argument);
  });
});

test('the approval lists dissent that is no open disagreement', async () => {
  const board = await debate();
  const { person, problemId } = board;
  await person.board.rule({ problemId, key: 'K2', call: { side: 'primary' } });
  await board.reply('ada', `SUMMARY: Workable.\n[K2] DISAGREE: it starves\nNEW: ${AFTERTHOUGHT}`);

  const takenUp = { key: 'N1', topic: 'Migration', primary: 'It is safe.', status: 'agreed' };
  await board.analyse({ points: [...SAMPLE_POINTS, takenUp] });
  await board.reply('bob', '[K1] UNSURE: I found no index\n[N1] AGREE: safe. It runs at night.');

  expect(await board.point('N1')).toMatchObject({ status: 'agreed' });
  expect((await preview(board)).unansweredWords).toMatchObject([
    { kind: 'doubt', key: 'K1', reviewer: 'bob', text: 'I found no index' },
    { kind: 'objection', key: 'K2', reviewer: 'ada', text: 'it starves' },
    { kind: 'concern', key: 'N1', reviewer: 'ada', text: AFTERTHOUGHT },
    { kind: 'remark', reviewer: 'ada', text: 'Workable.' },
    { kind: 'agreement', key: 'N1', text: 'safe. It runs at night.' },
  ]);
});
