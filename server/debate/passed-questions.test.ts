import { expect, test } from 'vitest';
import { lapseOverdueQuestions } from '@/server/rounds/deadline/lapse';
import { analysedProblem, pasteAnalysis, testLedger } from '@/server/testing/ledger';
import { fencedJson, SAMPLE_FINAL } from '@/server/testing/samples';

const LAPSES = { question: 'How late may an email be?', assumption: 'A minute is fine.' };
const IS_OVERTAKEN = { question: 'Who reads the log?' };

test('a question that passed no longer waits, and is still shown before approving', async () => {
  const ledger = await testLedger({ question_deadline_seconds: 3600 });
  const { person } = ledger;
  const problemId = await analysedProblem(person, { questions: [LAPSES, IS_OVERTAKEN] });
  const waiting = async () => {
    const { cards, analysis } = await person.problems.get({ problemId });
    return cards
      .filter(({ kind }) => kind === 'question')
      .map((card) => analysis.questions.find(({ id }) => id === card.questionId).question);
  };
  expect(await waiting()).toEqual([LAPSES.question, IS_OVERTAKEN.question]);

  await lapseOverdueQuestions(ledger, Date.now() + 7_200_000);
  expect(await waiting()).toEqual([IS_OVERTAKEN.question]);

  const text = fencedJson(SAMPLE_FINAL);
  await person.primary.pasteAnswer({ problemId, stage: 'finalise', text });
  expect(await waiting()).toEqual([]);

  const { unansweredQuestions } = await person.decisions.previewApproval({ problemId });
  expect(unansweredQuestions).toMatchObject([LAPSES, IS_OVERTAKEN]);

  const prompt = JSON.stringify(await person.primary.copyPrompt({ problemId, stage: 'analyse' }));
  expect(prompt.match(/Unanswered question.{0,30}/g)).toEqual([
    expect.stringContaining('Who reads'),
  ]);
});

test('a lapse does not cover a later assumption, and none overrides an answer', async () => {
  const ledger = await testLedger({ question_deadline_seconds: 3600 });
  const { person } = ledger;
  const problemId = await analysedProblem(person, { questions: [LAPSES] });
  const show = () => person.problems.get({ problemId });
  const wait = () => lapseOverdueQuestions(ledger, Date.now() + 7_200_000);
  const assume = (assumption) =>
    pasteAnalysis(person, problemId, { questions: [{ ...LAPSES, assumption }] });

  await wait();
  await assume('An hour is fine.');
  expect(await show()).toMatchObject({ nextStep: 'answer', lapses: [] });
  await wait();
  const { lapses } = await show();
  expect(lapses).toMatchObject([{ assumption: 'An hour is fine.' }]);

  await person.primary.answerQuestion({
    problemId,
    questionId: lapses[0].questionId,
    answer: 'No',
  });
  await assume('A day is fine.');
  await wait();
  expect(await show()).toMatchObject({ nextStep: 'answer', lapses: [], countdown: null });
});
