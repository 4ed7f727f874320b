import { expect, test } from 'vitest';
import { debate } from '@/server/testing/debate';
import { analysedProblem, pasteAnalysis, testLedger } from '@/server/testing/ledger';
import { SAMPLE_POINTS } from '@/server/testing/samples';

const AGREES = '[K1] AGREE\n[K2] AGREE';
const ADAS = 'Nothing ever deletes old rows from the outbox.';
const BOBS = 'The outbox table grows without bound.';

/** A debate in which every look at the cards also checks the list's count against them. */
async function settling(names?: string[]) {
  const all = await debate(names);
  const { person, problemId, show } = all;
  return {
    ...all,
    async cards() {
      const { cards } = await show();
      expect(await person.problems.list()).toMatchObject([{ toSettle: cards.length }]);
      return cards.map(({ id }) => id);
    },
    async settle(key, choice, seen?) {
      const { undo } = await person.board.settle({ problemId, key, choice, seen });
      return () => person.board.undo({ problemId, ...undo });
    },
    async brief() {
      const { alternativeId } = await person.alternatives.add({ problemId, title: 'Outbox' });
      await person.decisions.select({ problemId, alternativeId, rationale: 'Simplest' });
      return person.decisions.previewApproval({ problemId });
    },
  };
}

test.each([
  [{ as: 'keep' }, { rejected: 1 }],
  [{ as: 'uphold', reviewer: 'ada' }, { upheld: 1 }],
  [
    { as: 'own', text: 'Twice a second.' },
    { upheld: 0, rejected: 0 },
  ],
  [
    { as: 'defer', reviewer: 'ada' },
    { upheld: 0, rejected: 0 },
  ],
])('undoing %o brings back the card, the objection and the scorecard', async (choice, score) => {
  const { person, reply, cards, settle, point } = await settling(['ada']);
  await reply('ada', '[K1] AGREE\n[K2] DISAGREE: sluggish');
  const before = await person.reviews.scorecard();

  const undo = await settle('K2', choice);
  expect(await cards()).toEqual([]);
  expect(await person.reviews.scorecard()).toMatchObject([{ ...score, stillOpen: 0 }]);

  await undo();
  expect(await cards()).toEqual(['point-K2']);
  expect(await point('K2')).toMatchObject({ status: 'disputed', ruling: null });
  expect(await person.reviews.scorecard()).toEqual(before);
  await expect(undo()).rejects.toThrow('has changed since you saw it');
});

test('undoing a change gives back the ruling that it replaced', async () => {
  const { settle, point } = await settling();
  await settle('K2', { as: 'own', text: 'Twice a second.' });
  for (const choice of [{ as: 'keep' }, { as: 'withdraw' }]) {
    await (
      await settle('K2', choice)
    )();
    expect((await point('K2')).ruling).toMatchObject({ side: 'own', text: 'Twice a second.' });
  }
});

test('a choice is refused if more was said on its point since it was shown', async () => {
  const { reply, settle, point } = await settling();
  await reply('ada', '[K2] DISAGREE: sluggish');
  const { revision } = await point('K2');
  await reply('bob', '[K2] DISAGREE (blocker): loses orders');

  await expect(settle('K2', { as: 'keep' }, { revision })).rejects.toThrow('has changed');
  await settle('K2', { as: 'keep' }, { revision: (await point('K2')).revision });
});

test('reopening an objection that an approval rests on makes that stale', async () => {
  const { person, agent, problemId, reply, show, brief } = await settling(['ada']);
  await reply('ada', '[K2] DISAGREE: sluggish');
  await person.board.resolve({ disagreementId: 1, resolution: 'accept', note: 'marmalade' });
  await person.decisions.approve({ problemId, digest: (await brief()).digest });

  const undo = { problemId, rulings: [], closed: [{ disagreementId: 1, resolution: 'accept' }] };
  await expect(agent.board.undo(undo)).rejects.toThrow();
  await person.board.undo(undo);
  expect(await show()).toMatchObject({
    state: 'staleApproval',
    changesSinceApproval: { toBasis: ['A disagreement was reopened'] },
  });
  expect((await person.decisions.previewApproval({ problemId })).brief).not.toContain('marmalade');
});

test('a withdrawn answer reaches no prompt, and gives back the ruling that it replaced', async () => {
  const { person } = await testLedger();
  const questions = [{ question: 'How late?', assumption: 'A second.' }];
  const problemId = await analysedProblem(person, { questions });
  await person.board.rule({ problemId, key: 'K1', call: { side: 'own', text: 'Keep it.' } });
  const before = await person.problems.get({ problemId });

  const asked = { problemId, questionId: before.analysis.questions[0].id };
  const answer = { answer: 'marmalade', pointKeys: ['K1', 'K2'] };
  const { undo } = await person.primary.answerQuestion({ ...asked, ...answer });
  await person.primary.withdrawAnswer({ ...asked, ...undo });

  const { cards, nextStep, unprocessed, analysis } = before;
  expect(await person.problems.get({ problemId })).toMatchObject({
    ...{ cards, nextStep, unprocessed, analysis, answers: [] },
    board: [{ ruling: { text: 'Keep it.' } }, { ruling: null }],
  });
  const prompt = await person.primary.copyPrompt({ problemId, stage: 'analyse' });
  expect(JSON.stringify(prompt)).not.toContain('marmalade');
});

test.each([
  { as: 'DISAGREE', key: 'K2' },
  { as: 'AGREE', key: 'K1' },
  { as: 'concern' },
  { as: 'nothing' },
])('undoing a placing as $as leaves the debate as it was', async (place) => {
  for (const body of [`${AGREES}\n\nHowever, this loses orders.`, 'However, this loses orders.']) {
    const { person, reply, show, cards } = await settling(['ada']);
    const { replyId } = await reply('ada', body);
    const state = async () => {
      const { board, unclear, nextStep, unprocessed, replies } = await show();
      return { board, unclear, nextStep, unprocessed, replies, cards: await cards() };
    };
    const before = await state();

    await person.reviews.place({ replyId, selection: { passage: 0 }, ...place });
    expect((await show()).unclear).toEqual([]);
    await person.reviews.unplace({ replyId, passage: 0 });
    expect(await state()).toEqual(before);
    await expect(person.reviews.unplace({ replyId, passage: 0 })).rejects.toThrow('not placed');
  }
});

async function withDuplicates() {
  const all = await settling();
  await all.reply('ada', `${AGREES}\n[NEW] (minor) ${ADAS}`);
  await all.reply('bob', `${AGREES}\n[NEW] (blocker) ${BOBS}`);
  await all.analyse({ points: SAMPLE_POINTS });
  const merge = (key, into, api = all.person) =>
    api.board.merge({ problemId: all.problemId, key, into });
  return { ...all, merge };
}

test('merged concerns are one card with the worst severity, and both authors’ words go on', async () => {
  const { person, problemId, show, cards, merge, settle, brief } = await withDuplicates();
  expect(await cards()).toEqual(['point-N2', 'point-N1']);
  await merge('n2', 'n1');
  expect((await show()).cards).toMatchObject([{ key: 'N1', severity: 'blocker' }]);

  const prompt = JSON.stringify(await person.primary.copyPrompt({ problemId, stage: 'analyse' }));
  for (const words of [ADAS, BOBS, '(blocker)', 'duplicate of N1']) expect(prompt).toContain(words);

  await (
    await settle('N1', { as: 'keep' })
  )();
  await merge('N2', null);
  expect(await cards()).toEqual(['point-N2', 'point-N1']);

  await merge('N2', 'N1');
  await settle('N1', { as: 'uphold' });
  expect(await cards()).toEqual([]);
  expect((await show()).board.find(({ key }) => key === 'N2').ruling).toMatchObject({
    reviewer: 'bob',
    text: expect.stringContaining(BOBS),
  });
  const { brief: text } = await brief();
  for (const words of [ADAS, BOBS]) expect(text).toContain(words);
});

test('only the person merges, only a concern, and never in a circle', async () => {
  const { agent, merge } = await withDuplicates();
  await expect(merge('N2', 'N1', agent)).rejects.toThrow();
  await expect(merge('K1', 'N1')).rejects.toThrow('Only a reviewer’s concern');
  await expect(merge('N1', 'N1')).rejects.toThrow('another point');
  await expect(merge('N1', null)).rejects.toThrow('not merged');
  await merge('N2', 'N1');
  await expect(merge('N1', 'N2')).rejects.toThrow('another point');
});

test('an answer rules on merged concerns together, and lets go of them together', async () => {
  const { person, problemId, analyse, show, merge, point } = await withDuplicates();
  await analyse({ questions: [{ question: 'How long are rows kept?', assumption: '' }] });
  await merge('N2', 'N1');
  const asked = { problemId, questionId: (await show()).analysis.questions[0].id };

  await person.primary.answerQuestion({ ...asked, answer: 'A month', pointKeys: ['N1'] });
  expect((await point('N2')).ruling.text).toContain('A month');
  await person.primary.answerQuestion({ ...asked, answer: 'A year', pointKeys: [] });
  expect((await point('N2')).ruling).toBeNull();
});

test.each([
  ['ada', ADAS, BOBS],
  ['bob', BOBS, ADAS],
])(
  'to side with %s on merged concerns adopts nobody else’s words',
  async (reviewer, taken, other) => {
    const { merge, settle, point } = await withDuplicates();
    await merge('N2', 'N1');
    expect((await point('N1')).offers.sides.map(({ label }) => label)).toEqual([
      'Accept all',
      'Accept only ada’s',
      'Accept only bob’s',
      'Reject all',
    ]);

    await settle('N1', { as: 'uphold', reviewer });
    for (const key of ['N1', 'N2']) {
      const { ruling } = await point(key);
      expect(ruling).toMatchObject({ reviewer, text: expect.stringContaining(taken) });
      expect(ruling.text).not.toContain(other);
    }
  },
);

test('a concern that is merged into a point that its author agreed to is a side there', async () => {
  const { merge, settle, point } = await withDuplicates();
  await merge('N2', 'K1');
  const { label, choice } = (await point('K1')).offers.sides.at(-1);
  expect(label).toBe('Go with bob');

  await settle('K1', choice);
  expect((await point('K1')).ruling.text).toContain(BOBS);
});

test('a duplicate’s own ruling outlasts whatever is done to the other point', async () => {
  const { person, problemId, merge, settle, point, cards } = await withDuplicates();
  await merge('N2', 'N1');
  await (
    await settle('N2', { as: 'keep' })
  )();
  expect(await cards()).toEqual(['point-N1']);

  const rule = (key, text) => person.board.rule({ problemId, key, call: { side: 'own', text } });
  await rule('N2', 'Its own.');
  await rule('N1', 'Another.');
  await person.board.withdrawRuling({ problemId, key: 'N1' });
  expect(await point('N2')).toMatchObject({ mergedInto: null, ruling: { text: 'Its own.' } });
});

test('confirming is refused if a reviewer has spoken since the card was shown', async () => {
  const { person, problemId, reply, show } = await settling(['ada']);
  await reply('ada', '[K1] AGREE\n[K2] DISAGREE: sluggish');
  await reply('ada', AGREES);
  const [{ withdrawn, revision }] = (await show()).cards;
  await reply('ada', '[K2] UNSURE: on second thoughts');

  const confirm = (revision) =>
    person.board.confirm({ problemId, adopted: [], withdrawn, seen: { revision } });
  await expect(confirm(revision)).rejects.toThrow('has changed');
  await confirm((await show()).cards.at(-1).revision);
});

test('a point that waits only on unclear words has its card after theirs, if it still needs one', async () => {
  const { person, problemId, reply, cards } = await settling(['ada']);
  await reply('ada', '[K1] AGREE\n[K2] AGREE: mostly. However, it loses orders on a restart.');
  await pasteAnalysis(person, problemId, {});
  expect(await cards()).toEqual(['unclear-4-0']);

  await person.reviews.place({ replyId: 4, selection: { passage: 0 }, as: 'DISAGREE' });
  expect(await cards()).toEqual(['point-K2']);
});
