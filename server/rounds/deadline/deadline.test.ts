import { expect, onTestFinished, test, vi } from 'vitest';
import { pointRuled, questionAnswered, questionLapsed } from '@/server/debate/events';
import { THE_TIMER } from '@/server/debate/passed-questions';
import { problemApproved } from '@/server/problems/events';
import {
  analysedProblem,
  approveShown,
  pasteAnalysis,
  scriptedTeam,
  testLedger,
} from '@/server/testing/ledger';
import { fencedJson, SAMPLE_FINAL, SAMPLE_PROBLEM, sampleAnalysis } from '@/server/testing/samples';
import { keepTime } from './keep-time';
import { lapseOverdueQuestions } from './lapse';

const HOUR = { question_deadline_seconds: 3600 };
const LATE = { question: 'How late may an email be?', assumption: 'A minute is fine.' };
const SAYS_SO = /did not answer before the deadline.*timer’s authority/;
const inTwoHours = () => Date.now() + 7_200_000;

async function asked(settings, questions = [LATE]) {
  const ledger = await testLedger({ secondary_names: ['ada'], ...settings });
  const problemId = await analysedProblem(ledger.person, { questions });
  const show = () => ledger.person.problems.get({ problemId });
  const passed = async () => (await ledger.person.audit.list({ withoutMe: true })).rows;
  return { ...ledger, problemId, show, passed };
}

test('a question lapses once, at its deadline, and everything that shows it says so', async () => {
  const bench = await asked(HOUR);
  const { person, project, problemId, show, passed } = bench;
  const { countdown, analysis } = await show();
  const due = Date.parse(analysis.createdAt) + 3_600_000;
  expect(countdown.lapsesAt).toBe(new Date(due).toISOString());

  expect(await lapseOverdueQuestions(bench, due - 1)).toBe(due);
  expect(await passed()).toEqual([]);
  await Promise.all([lapseOverdueQuestions(bench, due), lapseOverdueQuestions(bench, due)]);
  await lapseOverdueQuestions(await testLedger(HOUR, project), inTwoHours());

  expect(await passed()).toMatchObject([
    { authority: 'timer', outcome: 'assumed', reason: expect.stringContaining('after 1 hour') },
  ]);
  expect(await show()).toMatchObject({ answers: [], lapses: [LATE], countdown: null });
  expect((await show()).nextStep).not.toBe('answer');

  const handoff = await person.reviews.copyHandoff({ problemId, reviewer: 'ada' });
  const prompt = await person.primary.copyPrompt({ problemId, stage: 'finalise' });
  const text = fencedJson(SAMPLE_FINAL);
  await person.primary.pasteAnswer({ problemId, stage: 'finalise', text });
  const { brief } = await person.decisions.brief(await approveShown(person, problemId));
  for (const each of [handoff, prompt, brief]) expect(JSON.stringify(each)).toMatch(SAYS_SO);
  expect(brief).not.toContain('The developer’s notes and answers');
});

test('the person’s later answer replaces the lapse', async () => {
  const bench = await asked(HOUR);
  const { person, problemId, show } = bench;
  await lapseOverdueQuestions(bench, inTwoHours());

  const questionId = (await show()).analysis.questions[0].id;
  await person.primary.answerQuestion({ problemId, questionId, answer: 'Ten seconds.' });

  expect(await show()).toMatchObject({ lapses: [], nextStep: 'reanalyse' });
  const prompt = await person.primary.copyPrompt({ problemId, stage: 'analyse' });
  expect(JSON.stringify(prompt)).not.toMatch(SAYS_SO);
});

test('nothing lapses without a deadline or an assumption, or once the person has chosen', async () => {
  const deferred = await asked(HOUR);
  await deferred.person.decisions.defer({ problemId: 1, rationale: 'Later.' });

  for (const bench of [await asked({}), await asked(HOUR, [{ question: 'Why?' }]), deferred]) {
    await lapseOverdueQuestions(bench, inTwoHours());
    expect(await bench.passed()).toEqual([]);
    expect((await bench.show()).countdown).toBeNull();
  }
});

test('a question that a final proposal overtook is nobody’s, and waits again if it is asked again', async () => {
  const { person, problemId, show, passed } = await asked({});
  const text = fencedJson(SAMPLE_FINAL);
  await person.primary.pasteAnswer({ problemId, stage: 'finalise', text });
  await person.primary.pasteAnswer({ problemId, stage: 'finalise', text });

  expect(await passed()).toMatchObject([{ authority: 'nobody', outcome: 'unanswered', key: null }]);
  expect((await show()).analysis.questions[0].passed).toBe('overtaken');

  await pasteAnalysis(person, problemId, { questions: [LATE] });
  expect((await show()).roundState).toBe('awaitingAnswers');
});

test('the charts let neither the timer nor nobody answer, rule or approve, and nobody else lapse', async () => {
  const { store, show } = await asked(HOUR);
  const { uid } = await store.read((db) => db.problem.findFirstOrThrow());
  const question = (await show()).analysis.questions[0].id;
  const texts = { ...LATE, body: '', brief: '', note: '', quotes: '[]' };
  const data = {
    ...{ uid: 'u', number: 9, question, assumed: true, deadlineSeconds: 1 },
    ...{ key: 'K1', side: 'primary', reviewer: null, answer: null },
    ...{ selection: 's', basis: [], digest: '0'.repeat(64) },
  };
  const attempt = (authority, type) =>
    store.write({ ...THE_TIMER, authority }, (tx) =>
      tx.append(type, { stream: `problem:${uid}`, data, texts }),
    );

  for (const authority of ['timer', 'nobody']) {
    await expect(attempt(authority, questionAnswered)).rejects.toThrow('Only the person');
    await expect(attempt(authority, pointRuled)).rejects.toThrow('Only the person');
    await expect(attempt(authority, problemApproved)).rejects.toThrow();
  }
  for (const authority of ['agent', 'person', 'nobody']) {
    await expect(attempt(authority, questionLapsed)).rejects.toThrow('Only the timer');
  }
});

test('rounds that paused for a question resume once, and not again after a restart', async () => {
  const team = scriptedTeam([{ answer: sampleAnalysis({ questions: [LATE] }) }], {
    ada: [{ answer: '[K1] AGREE\n[K2] AGREE' }],
  });
  const settings = { ...team.settings, question_deadline_seconds: 1 };
  const ledger = await testLedger(settings);
  const { person, project } = ledger;
  const { problemId } = await person.problems.create(SAMPLE_PROBLEM);
  const paused = await person.jobs.wait(await person.rounds.start({ problemId, rounds: 2 }));
  expect(paused.outcome).toMatch(/^Paused/);

  const faults = [];
  const stop = keepTime(ledger, (error) => faults.push(error));
  onTestFinished(stop);
  onTestFinished(ledger.dispatcher.mindAll((error) => faults.push(error)));
  const settled = async () =>
    expect((await person.problems.get({ problemId })).lastJob.outcome).toContain('is settled');
  await vi.waitFor(settled, { timeout: 25_000, interval: 200 });
  const restarted = await testLedger(settings, project);
  await restarted.dispatcher.mindAll((error) => faults.push(error))();

  expect(faults).toEqual([]);
  expect(team.reviewers.ada.prompts()).toEqual([expect.stringMatching(SAYS_SO)]);
  expect((await person.audit.list({ withoutMe: true })).rows).toMatchObject([
    { authority: 'timer', action: 'cycle:resumed' },
    { authority: 'timer', action: 'job:queued' },
    { authority: 'timer', action: 'agent:question' },
  ]);
});
