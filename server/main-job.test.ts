import { expect, test } from 'vitest';
import { approveShown, scriptedTeam, testLedger } from '@/server/testing/ledger';
import {
  PROMPT_MARKS,
  SAMPLE_FINAL,
  SAMPLE_PROBLEM,
  sampleAnalysis,
} from '@/server/testing/samples';

test('the next step leads from a new problem to an approved brief', async () => {
  const questions = [{ question: 'How late may an email be?', assumption: 'One minute' }];
  const objections = [
    {
      point: 'K2',
      reviewer: 'Reviewer A',
      recommendation: 'accept',
      reason: 'Reviewer A is right.',
    },
  ];
  const { primary, settings } = scriptedTeam([
    { when: PROMPT_MARKS.finalise, answer: SAMPLE_FINAL },
    { when: 'word for word\n\nFrom Reviewer A', answer: sampleAnalysis({ objections }) },
    { when: PROMPT_MARKS.analyse, answer: sampleAnalysis({ questions }) },
  ]);
  const { person } = await testLedger({ ...settings, secondary_names: ['gemini'] });
  const { problemId } = await person.problems.create(SAMPLE_PROBLEM);

  const show = () => person.problems.get({ problemId });
  const finish = async (started: Promise<{ jobId: string }>) =>
    expect(await person.jobs.wait(await started)).toMatchObject({ state: 'done' });
  const expectNext = async (step: string) => {
    expect((await show()).nextStep).toBe(step);
    expect((await person.problems.list())[0].nextStep).toBe(step);
  };

  await expectNext('analyse');
  await finish(person.primary.analyse({ problemId }));
  await expectNext('answer');

  const [{ id: questionId }] = (await show()).analysis.questions;
  await person.primary.answerQuestion({ problemId, questionId, answer: 'Two seconds' });
  await expectNext('reanalyse');
  await finish(person.primary.analyse({ problemId }));
  await expectNext('requestReviews');

  await person.reviews.copyHandoff({ problemId, reviewer: 'gemini' });
  await expectNext('awaitReplies');
  const body = '[K1] AGREE: sound\n[K2] DISAGREE: poll every second';
  await person.reviews.addReply({ problemId, reviewer: 'Gemini', body });
  await expectNext('processReplies');
  await finish(person.primary.analyse({ problemId }));
  await expectNext('rule');

  expect((await show()).board[1].disagreements).toMatchObject([
    {
      reviewer: 'gemini',
      state: 'standing',
      advice: { recommendation: 'accept', reason: 'gemini is right.' },
    },
  ]);
  await person.board.rule({ problemId, key: 'k2', call: { side: 'reviewer', reviewer: 'gemini' } });
  await expectNext('finalise');
  await finish(person.primary.finalise({ problemId }));
  await expectNext('approve');

  const { approvalId } = await approveShown(person, problemId);
  await expectNext('send');

  const { brief } = await person.decisions.brief({ approvalId });
  for (const words of [SAMPLE_FINAL.title, 'poll every second', 'Two seconds', 'Lock in Redis']) {
    expect(brief).toContain(words);
  }
  expect(primary.prompts().join('\n')).not.toMatch(/gemini/i);
});
