import { expect, onTestFinished, test } from 'vitest';
import { eventually } from '@/server/testing/jobs';
import { analysedProblem, scriptedTeam, testLedger } from '@/server/testing/ledger';
import { SAMPLE_POINTS, sampleAnalysis } from '@/server/testing/samples';
import { writeSettings } from '@/server/testing/settings';
import { projectOfFormat } from '@/server/testing/stored';
import { exported, importText } from '@/server/testing/transfer';
import { verifyLedger } from '@/server/verify/verify';
import { lapseOverdueQuestions } from '../deadline/lapse';

const AGREEMENT = '[K1] AGREE\n[K2] AGREE';
const FROM_CHAT = { problemId: 1, reviewer: 'grok', body: AGREEMENT };
const [K1, K2] = SAMPLE_POINTS;

function team(primaryRules = [{ answer: sampleAnalysis() }], answer = AGREEMENT) {
  const { primary, settings } = scriptedTeam(primaryRules, { ada: [{ answer }] });
  return { primary, settings: { ...settings, secondary_names: ['ada', 'grok'] } };
}

async function waitingForGrok(settings) {
  const ledger = await testLedger(settings);
  const problemId = await analysedProblem(ledger.person);
  await ledger.person.jobs.wait(await ledger.person.rounds.start({ problemId, rounds: 2 }));
  return ledger;
}

/** As a server does at its start. Resolves once the first look has been taken. */
async function serve({ dispatcher }) {
  const stop = dispatcher.mindAll((error) => expect.unreachable(String(error)));
  onTestFinished(stop);
  await stop();
}

const endOf = ({ person }, problemId, outcome) =>
  eventually(async () =>
    expect((await person.problems.get({ problemId })).lastJob.outcome).toMatch(outcome),
  );

test('rounds that became due just before a crash go on at the next start, on the same authority', async () => {
  const { primary, settings } = team();
  const crashing = await waitingForGrok(settings);
  await crashing.jobs.close();
  expect(await crashing.person.reviews.addReply(FROM_CHAT)).toMatchObject({ resumedJobId: null });

  const ledger = await testLedger(settings, crashing.project);
  await ledger.person.problems.addNote({ problemId: 1, body: 'A command that does not stay.' });
  await ledger.jobs.idle();
  expect(primary.prompts()).toEqual([]);

  await serve(ledger);
  await endOf(ledger, 1, /every point is settled/);
  expect((await ledger.person.problems.get({ problemId: 1 })).lastJob.keyless).toBe(false);
  expect(primary.prompts()).toHaveLength(1);
});

test('neither rounds nor a reply from another copy start a job', async () => {
  const { primary, settings } = team();
  const here = await waitingForGrok(settings);
  const there = await testLedger(settings);
  await importText(there, await exported(here));

  expect(await there.person.reviews.addReply(FROM_CHAT)).toMatchObject({ resumedJobId: null });
  await importText(here, await exported(there));
  for (const ledger of [here, there]) {
    await serve(ledger);
    await ledger.jobs.idle();
  }
  expect(primary.prompts()).toEqual([]);

  await here.person.jobs.wait(await here.person.rounds.continue({ problemId: 1 }));
  expect(primary.prompts()).toHaveLength(1);
});

test.each([
  [
    'a reply from another copy, and then one here that nobody waited for',
    async (here, settings) => {
      const there = await testLedger(settings);
      await importText(there, await exported(here));
      await there.person.reviews.addReply(FROM_CHAT);
      await importText(here, await exported(there));
      await here.agent.reviews.addReply({ ...FROM_CHAT, reviewer: 'ada', body: '[K1] AGREE' });
    },
  ],
  [
    'reopening a problem whose last reply came while it was deferred',
    async ({ person }) => {
      await person.decisions.defer({ problemId: 1, rationale: 'Later.' });
      expect((await person.problems.get({ problemId: 1 })).pausedCycle.needsClick).toBe(true);
      await person.reviews.addReply(FROM_CHAT);
      await person.decisions.reopen({ problemId: 1 });
    },
  ],
  [
    'copying a prompt after the missing reviewer has left the settings',
    async ({ person, project }, settings) => {
      writeSettings(project, 'project', { ...settings, secondary_names: ['ada'] });
      await person.primary.copyPrompt({ problemId: 1, stage: 'analyse' });
    },
  ],
])('%s starts no job', async (_name, act) => {
  const { primary, settings } = team();
  const ledger = await waitingForGrok(settings);

  await act(ledger, settings);
  await serve(ledger);
  await ledger.jobs.idle();
  expect(primary.prompts()).toEqual([]);

  await ledger.person.jobs.wait(await ledger.person.rounds.continue({ problemId: 1 }));
  expect(primary.prompts()).toHaveLength(1);
});

test('rounds that the daily cap refused do not start at a later commit', async () => {
  const { primary, settings } = team();
  const ledger = await waitingForGrok(settings);
  const refusals = [];
  onTestFinished(ledger.dispatcher.mindAll((error) => refusals.push(error.message)));

  writeSettings(ledger.project, 'project', { ...settings, keyless_runs_per_day: 0 });
  await ledger.agent.reviews.addReply(FROM_CHAT);
  await eventually(() => expect(refusals).toEqual([expect.stringMatching(/daily cap/)]));

  writeSettings(ledger.project, 'project', settings);
  await ledger.agent.problems.create({ title: 'Something else' });
  await serve(ledger);
  await ledger.jobs.idle();
  expect(primary.prompts()).toEqual([]);
});

test('cancelling the work during which the last reply came does not start the rounds', async () => {
  const ledger = await waitingForGrok(team([{ hang: true }]).settings);
  const { person, jobs } = ledger;

  const { jobId } = await person.primary.analyse({ problemId: 1 });
  await person.reviews.addReply(FROM_CHAT);
  await person.jobs.cancel({ jobId });
  await person.jobs.wait({ jobId });
  await serve(ledger);

  expect(await person.jobs.list({ active: true })).toEqual([]);
  await jobs.idle();
});

test('trying again after the primary failed in round 2 of 3 goes on from there', async () => {
  const moves = (position) => ({
    times: 1,
    answer: sampleAnalysis({ points: [K1, { ...K2, primary: position }] }),
  });
  const { settings } = team(
    [moves('Two.'), { times: 1, fail: 'crash' }, moves('Three.'), moves('Four.')],
    '[K2] DISAGREE: slow',
  );
  const { person } = await testLedger({ ...settings, secondary_names: ['ada'] });
  const problemId = await analysedProblem(person);

  const failed = await person.jobs.wait(await person.rounds.start({ problemId, rounds: 3 }));
  expect(failed.state).toBe('failed');
  expect((await person.compat.status({ problemId })).rounds_halted).toBe(true);

  await person.jobs.wait(await person.reviews.run({ problemId, reviewer: 'ada' }));
  expect((await person.problems.get({ problemId })).pausedCycle).toMatchObject({ roundsDone: 1 });

  const again = await person.jobs.wait(await person.rounds.continue({ problemId }));
  expect(again.outcome).toBe('Done: 3 of 3 rounds.');
  expect(again.runs.map(({ stage }) => stage)).toEqual(['analyse', 'review', 'analyse']);
});

test('rounds that wait in a ledger of format 2 still go on', async () => {
  const project = projectOfFormat(2, 'waiting.sqlite.gz');
  const ledger = await testLedger({ ...team().settings, question_deadline_seconds: 1 }, project);
  const states = await Promise.all(
    [1, 2].map((problemId) => ledger.person.problems.get({ problemId })),
  );
  expect(states.map(({ cycleState }) => cycleState)).toEqual([
    'awaitingReplies',
    'awaitingAnswers',
  ]);

  await ledger.person.reviews.addReply(FROM_CHAT);
  await endOf(ledger, 1, /every point is settled/);

  await lapseOverdueQuestions(ledger, Infinity);
  await serve(ledger);
  await endOf(ledger, 2, /waiting for grok/);
  expect((await verifyLedger(ledger)).fault).toBeNull();
});
