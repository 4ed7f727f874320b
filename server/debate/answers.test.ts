import { expect, test } from 'vitest';
import { analysedProblem, pasteAnalysis, testLedger } from '@/server/testing/ledger';
import { fencedJson, sampleAnalysis } from '@/server/testing/samples';

const LATENESS = { question: 'How late may an email be?', assumption: 'One minute' };

async function asked() {
  const { person } = await testLedger();
  const problemId = await analysedProblem(person, { questions: [LATENESS] });
  const show = () => person.problems.get({ problemId });
  const [{ id: questionId }] = (await show()).analysis.questions;
  const answer = (input) => person.primary.answerQuestion({ problemId, questionId, ...input });
  return { person, problemId, show, answer };
}

test('a blank answer does not accept the assumption', async () => {
  const { answer, show } = await asked();
  await expect(answer({ answer: '  ' })).rejects.toThrow('does not accept the assumption');
  expect((await show()).nextStep).toBe('answer');
});

test('accepting the assumption needs no new analysis', async () => {
  const { answer, show } = await asked();
  await answer({ useAssumption: true });

  expect(await show()).toMatchObject({
    nextStep: 'rule',
    answers: [{ assumed: true, text: 'Proceed with the stated assumption: One minute' }],
  });
});

test('the same answer twice is one answer', async () => {
  const { answer } = await asked();
  expect(await answer({ answer: 'Two seconds\r\n' })).toEqual(
    await answer({ answer: 'Two seconds' }),
  );
});

test('a question that is asked again stays answered', async () => {
  const { person, problemId, answer, show } = await asked();
  await answer({ answer: 'Two seconds' });
  await pasteAnalysis(person, problemId, {
    questions: [{ question: 'how late may an  email be?' }],
  });

  expect((await show()).analysis.questions).toMatchObject([{ answer: { text: 'Two seconds' } }]);
});

test('a question that is no longer asked is stale', async () => {
  const { person, problemId, answer } = await asked();
  await pasteAnalysis(person, problemId);
  await expect(answer({ answer: 'Two seconds' })).rejects.toMatchObject({
    cause: { code: 'stale' },
  });
});

test('an answer and its rulings are saved together or not at all', async () => {
  const { answer, show } = await asked();
  await expect(answer({ answer: 'Two seconds', pointKeys: ['K2', 'K9'] })).rejects.toThrow(
    'no point with this key',
  );
  expect(await show()).toMatchObject({ answers: [], board: [{ ruling: null }, { ruling: null }] });
});

test('editing an answer never leaves its old ruling in force', async () => {
  const { person, problemId, answer, show } = await asked();
  const rulings = async () =>
    (await show()).board.map(({ ruling }) => ruling?.text.split('A: ')[1]);

  const { answerId: replaced } = await answer({ answer: 'Two seconds', pointKeys: ['K1', 'k2'] });
  await answer({ answer: 'An hour' });
  expect(await rulings()).toEqual(['An hour', 'An hour']);

  await answer({ answer: 'A day', pointKeys: ['K2'] });
  expect(await rulings()).toEqual([undefined, 'A day']);

  const call = { side: 'answer', answerId: replaced };
  await expect(person.board.rule({ problemId, key: 'K1', call })).rejects.toThrow(
    'has been replaced',
  );
});

test.each([{ useAssumption: true }, { answer: 'That is fine' }])(
  'a question asked again with another assumption waits again, after %o',
  async (reply) => {
    const { person, problemId, answer, show } = await asked();
    const askAgain = (assumption) =>
      pasteAnalysis(person, problemId, { questions: [{ ...LATENESS, assumption }] });
    await answer({ ...reply, pointKeys: ['K1'] });
    await askAgain('one minute.');
    expect((await show()).analysis.questions).toMatchObject([{ status: 'answered' }]);

    await askAgain('One hour');
    expect(await show()).toMatchObject({
      nextStep: 'answer',
      analysis: { questions: [{ answer: null, earlierAnswer: { pointKeys: ['K1'] } }] },
    });

    await answer(reply);
    await askAgain('One hour');
    const { analysis, answers, board } = await show();
    expect(analysis.questions).toMatchObject([{ status: 'answered', earlierAnswer: null }]);
    expect(answers).toHaveLength(1);
    expect(board[0].ruling.text).toContain(reply.answer ?? 'One hour');
  },
);

test('in the Go shapes, an answer is not to a later asking under another assumption', async () => {
  const { person, problemId, answer, show } = await asked();
  const askAgain = async (assumption) => {
    await pasteAnalysis(person, problemId, { questions: [{ ...LATENESS, assumption }] });
    return (await show()).analysis.id;
  };
  const answered = async () =>
    (await person.compat.detail({ problemId })).contributions.flatMap(
      ({ meta }) => JSON.parse(meta ?? '{}').analysis_id ?? [],
    );

  await answer({ useAssumption: true });
  const repeated = await askAgain(LATENESS.assumption);
  const changed = await askAgain('One hour');
  expect(await answered()).toEqual([repeated]);
  await answer({ useAssumption: true });
  expect((await answered()).at(-1)).toBe(changed);
});

test('to assume what the person answered is not to ask again', async () => {
  const { person, problemId, answer, show } = await asked();
  await answer({ answer: 'Two seconds' });
  await pasteAnalysis(person, problemId, {
    questions: [{ ...LATENESS, assumption: 'two seconds' }],
  });
  expect((await show()).analysis.questions).toMatchObject([{ status: 'answered' }]);
});

test('a point’s history tells the ruling that stands from those that do not', async () => {
  const { person, problemId, show } = await asked();
  const rule = (text) => person.board.rule({ problemId, key: 'K1', call: { side: 'own', text } });
  const fates = async () => (await show()).board[0].highlights.flatMap(({ fate }) => fate ?? []);

  await rule('First');
  await rule('Second');
  expect(await fates()).toEqual(['replaced', 'stands']);
  await person.board.withdrawRuling({ problemId, key: 'K1' });
  expect(await fates()).toEqual(['replaced', 'withdrawn']);
  await rule('Third');
  expect(await fates()).toEqual(['replaced', 'withdrawn', 'stands']);
});

test('undoing the answer to a question asked again gives back the earlier one, with its rulings', async () => {
  const { person, problemId, answer, show } = await asked();
  await answer({ answer: 'marmalade', pointKeys: ['K1'] });
  await pasteAnalysis(person, problemId, { questions: [{ ...LATENESS, assumption: 'One hour' }] });
  const { answers, analysis, board, cards } = await show();

  const { undo } = await answer({ answer: 'A day' });
  await person.primary.withdrawAnswer({ problemId, questionId: analysis.questions[0].id, ...undo });
  expect(await show()).toMatchObject({ answers, analysis, cards });
  expect((await show()).board[0].ruling.text).toBe(board[0].ruling.text);
});

test('an analysis whose copied prompt held an answer that was then undone is told so', async () => {
  const { person, problemId, answer, show } = await asked();
  const questionId = (await show()).analysis.questions[0].id;
  const { undo } = await answer({ answer: 'Two seconds' });
  await person.primary.copyPrompt({ problemId, stage: 'analyse' });
  await person.primary.withdrawAnswer({ problemId, questionId, ...undo });

  await person.primary.pasteAnswer({
    problemId,
    stage: 'analyse',
    text: fencedJson(sampleAnalysis()),
  });
  expect(await show()).toMatchObject({ nextStep: 'reanalyse', unprocessed: { input: 1 } });
  await pasteAnalysis(person, problemId);
  expect((await show()).unprocessed.input).toBe(0);
});
