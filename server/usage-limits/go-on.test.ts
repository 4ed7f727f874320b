import { expect, test } from 'vitest';
import { tempFolder } from '@/server/testing/folders';
import { analysedProblem, scriptedTeam, testLedger } from '@/server/testing/ledger';
import { SAMPLE_PROBLEM, sampleAnalysis } from '@/server/testing/samples';
import { scriptedAgent } from '@/server/testing/scripted-agent';
import { BUILDS, readyToSend, sendAndWait } from '@/server/testing/sending';

const LIMIT = { fail: 'rateLimited', limitSeconds: 3600, times: 1 };
const ANALYSES = { answer: sampleAnalysis() };
const AGREES = { answer: '[K1] AGREE: fine\n[K2] AGREE: fine' };
const EITHER = [{ when: 'You are the primary', ...ANALYSES }, AGREES];

async function theLimit({ agent }) {
  const limits = await agent.limits.list();
  expect(limits).toHaveLength(1);
  return limits[0];
}

function letTimePass({ store }) {
  const data = { endsAt: new Date().toISOString() };
  return store.writeLocalRows((db) => db.queuePause.updateMany({ data }));
}

async function limitedPrimary(start = (api, input) => api.primary.analyse(input)) {
  const team = scriptedTeam([LIMIT, ANALYSES], { ada: EITHER });
  const ledger = await testLedger(team.settings);
  const { problemId } = await ledger.person.problems.create(SAMPLE_PROBLEM);
  await ledger.person.jobs.wait(await start(ledger.agent, { problemId }));
  return { ...ledger, ...team, problemId, limit: await theLimit(ledger) };
}

test('the person’s plan is carried out once, when the limit ends, and only the person plans', async () => {
  const ledger = await limitedPrimary();
  const { person, agent, primary, limit } = ledger;
  const run = { runId: limit.runId };
  expect(limit).toMatchObject({ agent: 'claude', canGoOn: true, standIns: ['ada'] });
  expect(Date.parse(limit.endsAt) - Date.parse(limit.since)).toBeGreaterThan(3_000_000);

  for (const call of [agent.limits.goOnLater, agent.limits.goOnNow, agent.limits.goOnIfDue])
    await expect(call(run)).rejects.toMatchObject({ cause: { code: 'forbidden' } });
  await person.limits.goOnLater(run);
  expect(await person.limits.goOnIfDue(run)).toEqual({ jobId: null });

  await letTimePass(ledger);
  const [one, other] = await Promise.all([1, 2].map(() => person.limits.goOnIfDue(run)));
  expect(other).toEqual(one);
  expect(await person.jobs.wait(one)).toMatchObject({ state: 'done', keyless: false });
  expect(primary.calls()).toHaveLength(2);
  expect(await agent.limits.list()).toEqual([]);
});

test.each(['called off', 'overtaken'])('a plan that is %s runs nothing', async (how) => {
  const ledger = await limitedPrimary();
  const { person, primary, problemId, limit } = ledger;
  const run = { runId: limit.runId };
  await person.limits.goOnLater(run);

  if (how === 'called off') await person.limits.goOnLater({ ...run, wanted: false });
  else await person.problems.delete({ problemId });
  await letTimePass(ledger);

  await expect(person.limits.goOnIfDue(run)).rejects.toMatchObject({ cause: { code: 'stale' } });
  expect(primary.calls()).toHaveLength(1);
});

test('a reviewer takes the primary’s turns in halted rounds, under its own name', async () => {
  const ledger = await limitedPrimary((api, input) => api.rounds.start({ ...input, rounds: 1 }));
  const { person, primary, limit } = ledger;
  const { runId } = limit;

  await expect(person.limits.goOnNow({ runId, agent: 'eve' })).rejects.toThrow('cannot stand in');
  const job = await person.jobs.wait(await person.limits.goOnNow({ runId, agent: 'ADA' }));

  expect(job.state).toBe('done');
  expect(job.runs.slice(0, 2)).toMatchObject([
    { agent: 'ada', stage: 'analyse' },
    { agent: 'ada', stage: 'review' },
  ]);
  expect(primary.calls()).toHaveLength(1);
  expect(await theLimit(ledger)).toMatchObject({
    canGoOn: false,
    holds: expect.arrayContaining([{ name: 'claude', role: 'primary' }]),
  });
});

test.each([undefined, 'bob'])(
  'rounds that wait for a limited reviewer go on with %s',
  async (agent) => {
    const { settings, reviewers } = scriptedTeam([ANALYSES], {
      ada: [LIMIT, AGREES],
      bob: [{ fail: 'crash', times: 1 }, AGREES],
    });
    const ledger = await testLedger(settings);
    const { person } = ledger;
    const problemId = await analysedProblem(person);
    await person.jobs.wait(await person.rounds.start({ problemId, rounds: 1 }));
    const { runId, standIns } = await theLimit(ledger);
    expect(standIns).toEqual(['bob']);

    if (!agent) await person.reviews.skip({ problemId, reviewer: 'bob' });
    await person.limits.goOnNow({ runId, agent });
    await ledger.jobs.idle();

    expect((await person.problems.get({ problemId })).cycleState).toBe('stopped');
    expect(reviewers.ada.calls()).toHaveLength(agent ? 1 : 2);
  },
);

test('another implementer gets the very brief that was sent', async () => {
  const other = scriptedAgent(tempFolder(), 'codex', [BUILDS]);
  const bench = await readyToSend([LIMIT], { implementer_commands: { codex: other.command } });
  const { person, primary, problemId } = bench;
  await sendAndWait(person, problemId);
  const { runId, standIns } = await theLimit(bench);
  expect(standIns).toEqual(['codex']);

  const job = await person.jobs.wait(await person.limits.goOnNow({ runId, agent: 'codex' }));

  expect(job.state).toBe('done');
  expect(other.prompts()).toEqual(primary.prompts());
});

test('an implementation that was put off is not sent once its approval has gone', async () => {
  const bench = await readyToSend([LIMIT, BUILDS]);
  const { person, primary, problemId } = bench;
  await sendAndWait(person, problemId);
  const { runId } = await theLimit(bench);
  await person.limits.goOnLater({ runId });

  await person.decisions.reopen({ problemId });
  await letTimePass(bench);

  await expect(person.limits.goOnIfDue({ runId })).rejects.toThrow();
  expect(await theLimit(bench)).toMatchObject({ isPlanned: false, refusal: expect.any(Object) });
  expect(primary.calls()).toHaveLength(1);
});

test('what is noted of a run is kept with it', async () => {
  const { primary, settings } = scriptedTeam([{ ...ANALYSES, apiKeySource: 'ANTHROPIC_API_KEY' }]);
  const { person, store } = await testLedger(settings);
  const started = await person.primary.analyse(await person.problems.create(SAMPLE_PROBLEM));
  await person.jobs.wait(started);
  await store.rebuild();

  expect(primary.calls()).toHaveLength(1);
  expect((await person.jobs.get(started)).runs[0].notices).toEqual([
    'Billed to the API key from ANTHROPIC_API_KEY.',
  ]);
});
