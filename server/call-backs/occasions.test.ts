import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { identifyProcess } from '@/server/agents/processes';
import { team } from '@/server/testing/challenges';
import { tempFolder } from '@/server/testing/folders';
import { analysedProblem, scriptedTeam, testLedger } from '@/server/testing/ledger';
import { SAMPLE_PLAN, SAMPLE_PROBLEM, sampleAnalysis } from '@/server/testing/samples';
import { exported, importText } from '@/server/testing/transfer';

const OBJECTION = '[K1] AGREE: fine.\n[K2] DISAGREE: five seconds is too slow.';

/** Gives a function that says what has come up since it was last called. */
async function watching({ person }) {
  let { cursor } = await person.ledger.occasions({});
  return async () => {
    const news = await person.ledger.occasions({ after: cursor });
    cursor = news.cursor;
    return news.occasions;
  };
}

test('reviews side by side are one occasion, and need nobody until the last has ended', async () => {
  const gate = path.join(tempFolder(), 'gate');
  const { settings } = scriptedTeam([], {
    ada: [{ answer: OBJECTION }],
    bob: [{ answer: OBJECTION, waitForFile: gate }],
  });
  const ledger = await testLedger(settings);
  const { person } = ledger;
  const problemId = await analysedProblem(person);
  const [news, late] = [await watching(ledger), await watching(ledger)];
  const before = await person.problems.listChanges({});

  const slow = await person.reviews.run({ problemId, reviewer: 'bob' });
  await person.jobs.wait(await person.reviews.run({ problemId, reviewer: 'ada' }));
  const during = await person.problems.listChanges({ after: before.cursor });
  expect(during.problems).toMatchObject([{ needsYou: false }]);
  expect(await news()).toEqual([]);

  writeFileSync(gate, '');
  await person.jobs.wait(slow);
  const occasions = await news();
  expect(occasions).toMatchObject([{ kind: 'jobEnded', needsYou: true, job: { id: slow.jobId } }]);
  expect(await late()).toEqual(occasions);
  expect(await news()).toEqual([]);
});

test('a failure is an occasion and a cancellation is none, but the list learns of both', async () => {
  const { primary, settings } = scriptedTeam([{ hang: true }]);
  const ledger = await testLedger(settings);
  const { person } = ledger;
  const { problemId } = await person.problems.create({ title: 'Which \u202equeue?' });
  const news = await watching(ledger);

  const hanging = await person.primary.analyse({ problemId });
  const { cursor } = await person.problems.listChanges({});
  await person.jobs.cancel(hanging);
  await person.jobs.wait(hanging);
  expect(await news()).toEqual([]);
  expect((await person.problems.listChanges({ after: cursor })).problems).toMatchObject([
    { needsYou: true },
  ]);

  primary.setRules([{ fail: 'notLoggedIn' }]);
  await person.jobs.wait(await person.primary.analyse({ problemId }));
  expect(await news()).toMatchObject([
    {
      headline: '#1 The run did not finish',
      message: expect.stringMatching(/^Which queue\?\nAnalysis: .*not logged in/),
      action: null,
    },
  ]);
});

test('the last reply that agents owed is an occasion, and one that the person pastes is none', async () => {
  const ledger = await testLedger({ secondary_names: ['ada', 'bob'] });
  const { person, agent } = ledger;
  const [first, second] = [await analysedProblem(person), await analysedProblem(person)];
  const news = await watching(ledger);

  await agent.reviews.addReply({ problemId: first, reviewer: 'ada', body: OBJECTION });
  for (const reviewer of ['ada', 'bob'])
    await person.reviews.addReply({ problemId: second, reviewer, body: OBJECTION });
  expect(await news()).toEqual([]);

  await agent.reviews.addReply({ problemId: first, reviewer: 'bob', body: OBJECTION });
  expect(await news()).toMatchObject([{ kind: 'replied', problem: { id: first } }]);
});

test('a job of another copy is no occasion here, whether it ended there or is wound up', async () => {
  const rules = [{ answer: sampleAnalysis(), times: 1 }, { hang: true }];
  const there = await testLedger(scriptedTeam(rules).settings);
  await there.person.jobs.wait(
    await there.person.primary.analyse(await there.person.problems.create(SAMPLE_PROBLEM)),
  );
  await there.person.primary.analyse(await there.person.problems.create(SAMPLE_PROBLEM));

  const here = await testLedger();
  const news = await watching(here);
  await importText(here, await exported(there));
  expect(await news()).toEqual([]);
});

test('going on until the person is needed is one occasion, which opens the first card', async () => {
  const answer = sampleAnalysis({ questions: [] });
  const ledger = await testLedger(
    scriptedTeam([{ answer }], { ada: [{ answer: OBJECTION }] }).settings,
  );
  const { person } = ledger;
  const problem = await person.problems.create(SAMPLE_PROBLEM);
  const news = await watching(ledger);

  await person.rounds.go(problem);
  await ledger.jobs.idle();
  expect(await news()).toMatchObject([{ needsYou: true, action: 'settle' }]);
});

test('a plan that a hook holds is an occasion', async () => {
  const ledger = await team({ plan_hook_waits: true });
  await ledger.challenge({ plan: SAMPLE_PLAN });
  const news = await watching(ledger);

  const hook = await identifyProcess(process.pid);
  await ledger.agent.challenges.answerAgent({
    problemId: 1,
    plan: SAMPLE_PLAN,
    agent: 'codex',
    hook,
  });
  expect(await news()).toMatchObject([
    { kind: 'planHeld', needsYou: true, headline: '#1 Codex is waiting' },
  ]);
});
