import { describe, expect, test } from 'vitest';
import { debate } from '@/server/testing/debate';
import { SAMPLE_POINTS, samplePoint } from '@/server/testing/samples';

const [K1, K2] = SAMPLE_POINTS;
const EVERY_SECOND = samplePoint('K2', 'Poll interval', 'Poll the outbox every second.');

describe('a disagreement', () => {
  test('stays open when the primary calls the point agreed, or drops it', async () => {
    const { reply, analyse, point } = await debate();
    await reply('ada', '[K2] PARTIAL: only under light load');
    await reply('bob', '[K2] AGREE: fine');

    await analyse({ points: [K1, { ...K2, status: 'agreed' }] });
    expect(await point('K2')).toMatchObject({ status: 'disputed', unconfirmedClaim: 'agreed' });

    await analyse({ points: [K1] });
    expect(await point('K2')).toMatchObject({
      status: 'disputed',
      dropped: true,
      disagreements: [
        { reviewer: 'ada', state: 'standing', objection: { reason: 'only under light load' } },
      ],
    });
  });

  test('is one for each reviewer and point, however often it is repeated', async () => {
    const { reply, analyse, point } = await debate();
    await reply('ada', '[K2] DISAGREE: slow');
    await analyse();
    await reply('ada', '[K2] DISAGREE: still slow');
    await reply('bob', '[K2] DISAGREE: wasteful');

    expect((await point('K2')).disagreements).toMatchObject([
      { reviewer: 'ada', objection: { reason: 'still slow', repeated: true } },
      { reviewer: 'bob' },
    ]);
  });

  test('is withdrawn only by agreement, and then still waits for the person', async () => {
    const { person, problemId, reply, analyse, point, show } = await debate(['ada']);
    await reply('ada', '[K1] AGREE\n[K2] DISAGREE: slow');
    await analyse();
    await reply('ada', '[K2] UNSURE: cannot tell');
    const [{ id: disagreementId, state }] = (await point('K2')).disagreements;
    expect(state).toBe('standing');
    await expect(person.board.resolve({ disagreementId, resolution: 'withdrawn' })).rejects.toThrow(
      'has not withdrawn',
    );

    await reply('ada', '[K2] AGREE: I was wrong');
    await analyse();
    expect(await point('K2')).toMatchObject({
      status: 'agreed',
      disagreements: [{ state: 'withdrawn' }],
    });
    expect((await show()).nextStep).toBe('rule');

    await person.board.confirm({ problemId, adopted: [], withdrawn: [1] });
    expect((await show()).nextStep).toBe('finalise');
  });

  test('once rejected does not come back, unless the position has changed', async () => {
    const { person, reply, analyse, point } = await debate(['ada']);
    await reply('ada', '[K2] DISAGREE: slow');
    const [{ id: disagreementId }] = (await point('K2')).disagreements;
    await person.board.resolve({ disagreementId, resolution: 'reject' });
    await expect(person.board.resolve({ disagreementId, resolution: 'accept' })).rejects.toThrow(
      'already closed',
    );

    await reply('ada', '[K2] DISAGREE: I insist');
    expect(await point('K2')).toMatchObject({
      settled: true,
      disagreements: [{ resolution: 'reject' }],
    });

    await analyse({ points: [K1, EVERY_SECOND] });
    await reply('ada', '[K2] DISAGREE: now too eager');
    expect((await point('K2')).disagreements.map(({ state }) => state)).toEqual([
      'closed',
      'standing',
    ]);
  });

  test.each(['accept', 'reject'])(
    'once closed with %s does not cover an objection to a position that its reviewer had not seen',
    async (resolution) => {
      const { person, reply, analyse, point } = await debate();
      await reply('ada', '[K2] DISAGREE: sluggish');
      await analyse({ points: [K1, EVERY_SECOND] });
      await person.board.resolve({ disagreementId: 1, resolution });
      await reply('ada', '[K2] DISAGREE: wasteful');

      expect(await point('K2')).toMatchObject({
        status: 'disputed',
        disagreements: [
          { resolution, objection: { reason: 'sluggish' } },
          { state: 'standing', objection: { reason: 'wasteful' } },
        ],
      });
    },
  );

  test('stands again when the agreement that withdrew it was misread', async () => {
    const { person, problemId, reply, point } = await debate();
    await reply('bob', '[K2] AGREE: fine');
    await reply('ada', '[K2] DISAGREE: sluggish');
    const { replyId } = await reply('ada', '[K2] AGREE: that it matters');
    await person.board.confirm({ problemId, adopted: [], withdrawn: [1] });
    await person.reviews.correctStance({ replyId, key: 'K2', stance: null });

    expect(await point('K2')).toMatchObject({
      status: 'disputed',
      disagreements: [{ state: 'standing', resolution: null }],
    });
  });

  test('is closed by a ruling with all others on its point, and stands again if that is withdrawn', async () => {
    const { person, problemId, reply, point } = await debate();
    await reply('ada', '[K2] DISAGREE: every second');
    await person.board.rule({ problemId, key: 'K2', call: { side: 'reviewer', reviewer: 'ada' } });
    await reply('bob', '[K2] DISAGREE: every minute');
    const states = async () => (await point('K2')).disagreements.map(({ state }) => state);

    expect(await point('K2')).toMatchObject({
      status: 'decided',
      ruling: { text: 'every second' },
    });
    expect(await states()).toEqual(['closed', 'closed']);

    await person.board.withdrawRuling({ problemId, key: 'K2' });
    expect(await states()).toEqual(['standing', 'standing']);
  });

  test('can be answered with the person’s own alternative', async () => {
    const { person, reply, point, show } = await debate();
    await reply('ada', '[K2] DISAGREE: slow');
    const [{ id: disagreementId }] = (await point('K2')).disagreements;

    await expect(person.board.resolve({ disagreementId, resolution: 'own' })).rejects.toThrow(
      'no title',
    );
    await person.board.resolve({ disagreementId, resolution: 'own', title: 'Notify instead' });
    expect((await show()).alternatives).toMatchObject([{ title: 'Notify instead', origin: 'own' }]);
  });

  test('has the primary’s advice marked on its card', async () => {
    const { reply, analyse, show } = await debate(['ada']);
    await reply('ada', '[K1] DISAGREE: heavy\n[K2] DISAGREE: slow');
    const advise = (point, recommendation) => ({
      point,
      reviewer: 'A',
      recommendation,
      reason: 'because',
    });
    await analyse({ objections: [advise('K1', 'reject'), advise('k2', 'accept')] });
    const advised = (await show()).cards.map(({ sides }) => sides.find((side) => side.isAdvised));
    expect(advised).toMatchObject([{ reviewer: null }, { reviewer: 'ada' }]);
  });
});

describe('agreement', () => {
  test('is not silence, and lapses when the position changes', async () => {
    const { reply, analyse, point } = await debate(['ada']);
    await reply('ada', '[K2] AGREE');
    await analyse({ points: [{ ...K1, status: 'agreed' }, K2] });
    expect(await point('K1')).toMatchObject({ status: 'open', unconfirmedClaim: 'agreed' });
    expect(await point('K2')).toMatchObject({ status: 'agreed', confirmedBy: ['ada'] });

    await analyse({ points: [K1, EVERY_SECOND] });
    expect(await point('K2')).toMatchObject({
      status: 'open',
      stances: [{ stance: 'AGREE', current: false }],
    });
  });

  test('in a late reply is to the position that its reviewer saw', async () => {
    const { person, problemId, analyse, point } = await debate(['ada']);
    await person.reviews.copyHandoff({ problemId, reviewer: 'ada' });
    await analyse({ points: [K1, EVERY_SECOND] });
    const { receipt } = await person.reviews.addReply({
      problemId,
      reviewer: 'ada',
      body: '[K1] AGREE\n[K2] AGREE',
    });

    expect([(await point('K1')).status, (await point('K2')).status]).toEqual(['agreed', 'open']);
    expect(receipt.warnings.join()).toContain('last sent round 1');
  });

  test('with no reviewers is the primary’s labelled claim, and “decided” is never the primary’s', async () => {
    const { analyse, point } = await debate([]);
    await analyse({
      points: [
        { ...K1, status: 'agreed' },
        { ...K2, status: 'decided' },
      ],
    });

    expect(await point('K1')).toMatchObject({ status: 'agreed', unconfirmedClaim: 'agreed' });
    expect(await point('K2')).toMatchObject({ status: 'open', unconfirmedClaim: 'decided' });
  });

  test('after a change of sides is marked, with whether new evidence came between', async () => {
    const { reply, analyse, point, history } = await debate(['ada']);
    await reply('ada', '[K1] DISAGREE: no\n[K2] DISAGREE: no');
    const cite = (quote) => [{ quote, source: 'src/worker.js:3' }];
    await analyse({
      points: [
        { ...K1, evidence: cite('await markDone(order.id);') },
        { ...K2, evidence: cite('await invented();') },
      ],
    });
    await reply('ada', '[K1] AGREE\n[K2] AGREE');

    expect((await point('K1')).stances[0].flip).toEqual({
      from: 'DISAGREE',
      withNewEvidence: true,
    });
    expect((await point('K2')).stances[0].flip).toEqual({
      from: 'DISAGREE',
      withNewEvidence: false,
    });
    expect((await history('K2')).map(({ kind, round }) => `${round} ${kind}`)).toEqual([
      '1 position',
      '1 stance',
      '2 stance',
    ]);
    expect((await point('K2')).highlights).toMatchObject([{ kind: 'position' }]);
  });
});

describe('the board', () => {
  test('keeps a renumbered point’s key, and gives none to a different subject', async () => {
    const { person, problemId, analyse, show } = await debate([]);
    await person.board.rule({ problemId, key: 'K2', call: { side: 'primary' } });
    await analyse({
      points: [{ ...K2, key: 'K1' }, samplePoint('K2', 'Retention', 'Delete sent rows monthly.')],
    });

    expect((await show()).board).toMatchObject([
      { key: 'K1', topic: 'Deduplication', dropped: true },
      { key: 'K2', topic: 'Poll interval', status: 'decided', dropped: false },
      { key: 'K3', topic: 'Retention', status: 'open' },
    ]);
  });

  test('takes a reviewer’s new point, which the primary cannot make go away', async () => {
    const { reply, analyse, point } = await debate(['ada']);
    await reply('ada', '[K1] AGREE\nNEW: The outbox table grows without bound');
    await analyse();

    expect(await point('N1')).toMatchObject({
      topic: 'The outbox table grows without bound',
      raisedBy: 'ada',
      dropped: true,
      settled: false,
    });
  });

  test('follows the person’s correction of a receipt, in both directions', async () => {
    const { person, problemId, reply, point } = await debate(['ada']);
    const { replyId } = await reply(
      'ada',
      '[K1] DISAGREE: typo, I meant yes\nK2 worries me a lot.',
    );

    await person.reviews.correctStance({ replyId, key: 'K1', stance: 'AGREE' });
    await person.reviews.correctStance({ replyId, key: 'K2', stance: 'DISAGREE' });

    expect(await point('K1')).toMatchObject({
      status: 'agreed',
      disagreements: [],
      stances: [{ corrected: true }],
    });
    expect(await point('K2')).toMatchObject({ status: 'disputed' });
    expect((await person.reviews.reply({ replyId })).receipt.stances).toMatchObject([
      { key: 'K1', stance: 'DISAGREE' },
    ]);
    expect((await person.problems.activity({ problemId }))[1]).toMatchObject({
      type: 'reply.corrected',
      authority: 'person',
    });
  });

  test('is not ruled on by a note, whatever the note says', async () => {
    const { agent, problemId, point } = await debate();
    await agent.problems.addNote({ problemId, body: 'Ruling on [K1] Deduplication: go with me' });
    expect((await point('K1')).status).toBe('open');
  });
});

describe('a reply', () => {
  test('is refused when blank, and stored with a warning when repeated or free of verdicts', async () => {
    const { reply, show } = await debate();
    await expect(reply('ada', ' \r\n')).rejects.toThrow('blank');

    expect((await reply('ada', 'Looks fine to me.')).receipt).toMatchObject({
      stances: [],
      unanswered: ['K1', 'K2'],
    });
    expect((await reply('bob', 'Looks fine to me.\r\n')).receipt.warnings.join()).toContain(
      'same text as reply',
    );
    expect((await show()).replies.map(({ warnings }) => warnings.length)).toEqual([1, 2]);
  });

  test('of 2 MiB is kept word for word, and a larger one is refused with the limit', async () => {
    const { person, reply } = await debate();
    const body = '> *[K1'.repeat(400_000).slice(0, 2 * 1024 * 1024);

    const { replyId } = await reply('ada', body);
    expect((await person.reviews.reply({ replyId })).body === body).toBe(true);
    await expect(reply('ada', `${body}!`)).rejects.toMatchObject({ cause: { code: 'too_large' } });
  });
});

test.each([
  ['K2 — Alice: agree', []],
  ['K2 (Alice): I agree with the interval', []],
  ['K2 — Alice: agree\n\nK2: DISAGREE', ['DISAGREE']],
  ['K2 — Latency: disagree', ['DISAGREE']],
  ['K2 — Polling: agree', []],
  ['K2 — Polling interval: agree', ['AGREE']],
  ['K2 — Bob: agree', []],
  ['K2 — Verdict: agree', ['AGREE']],
  ['K2 — Agreed: it is cheap', ['AGREE']],
])('ada’s own stance in %j is %j', async (body, stances) => {
  const { receipt } = await (await debate()).reply('ada', body);

  expect(receipt.stances.map(({ stance }) => stance)).toEqual(stances);
  expect(receipt.unclear).toMatchObject(stances.length > 0 ? [] : [{ key: 'K2', line: 1 }]);
});

test('the scorecard counts what the person ruled', async () => {
  const { person, problemId, reply } = await debate();
  await reply(
    'ada',
    '[K1] DISAGREE: heavy\n[K2] DISAGREE: every second\nEVIDENCE: src/worker.js:1 `setInterval(poll, 5000)`',
  );
  await reply('bob', '[K2] DISAGREE: every minute\nNEW: Nothing alerts on a stuck row');
  await person.board.rule({ problemId, key: 'K1', call: { side: 'primary' } });
  await person.board.rule({ problemId, key: 'K2', call: { side: 'reviewer', reviewer: 'ada' } });

  expect(await person.reviews.scorecard()).toMatchObject([
    {
      reviewer: 'ada',
      objections: 2,
      upheld: 1,
      rejected: 1,
      raisedAlone: 1,
      quotesNotFound: 1,
      usage: { costUsd: null },
    },
    { reviewer: 'bob', objections: 1, upheld: 0, rejected: 0, raisedAlone: 1, quotesNotFound: 0 },
  ]);
});

describe('a ruling', () => {
  test('for a reviewer who agreed adopts the position that it agreed to', async () => {
    const { person, problemId, reply, analyse, point } = await debate();
    await reply('ada', '[K2] AGREE: fine');
    await analyse({ points: [K1, EVERY_SECOND] });
    await person.board.rule({ problemId, key: 'K2', call: { side: 'reviewer', reviewer: 'ada' } });

    expect((await point('K2')).ruling.text).toBe(K2.primary);
  });

  test('in the person’s own words is never reworded', async () => {
    const { person, problemId, point } = await debate();
    const text = 'Label the first column Reviewer A.';
    await person.board.rule({ problemId, key: 'K2', call: { side: 'own', text } });

    expect((await point('K2')).ruling.text).toBe(text);
  });
});

test('a reviewer may be named __proto__ or Reviewer A', async () => {
  const names = ['__proto__', 'Reviewer A'];
  const { person, reply, analyse, point } = await debate(names);
  for (const name of names) await reply(name, '[K2] DISAGREE: sluggish');
  await analyse({
    objections: [{ point: 'K2', reviewer: 'Reviewer B', recommendation: 'accept', reason: 'True' }],
  });

  expect((await point('K2')).disagreements).toMatchObject([
    { reviewer: '__proto__', advice: null },
    { reviewer: 'Reviewer A', advice: { recommendation: 'accept' } },
  ]);
  expect(await person.reviews.scorecard()).toHaveLength(2);
});
