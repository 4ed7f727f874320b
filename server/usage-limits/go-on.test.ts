import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { mintKey, revokeKeys } from '@/server/config/keys';
import { tempFolder } from '@/server/testing/folders';
import {
  analysedProblem,
  approveShown,
  createCaller,
  scriptedTeam,
  testLedger,
} from '@/server/testing/ledger';
import { SAMPLE_PROBLEM, sampleAnalysis } from '@/server/testing/samples';
import { scriptedAgent } from '@/server/testing/scripted-agent';
import { asShown, BUILDS, readyToSend, revertAndWait, sendAndWait } from '@/server/testing/sending';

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
  expect(job.runs).toMatchObject([{ agent: 'ada', stage: 'analyse' }]);
  expect(job.outcome).not.toContain('every point is settled');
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

test.each(['rounds', 'analysis'])('a stand-in never reviews its own %s', async (what) => {
  const team = scriptedTeam([LIMIT], { ada: EITHER, bob: [AGREES] });
  const ledger = await testLedger(team.settings);
  const { person } = ledger;
  const { problemId } = await person.problems.create(SAMPLE_PROBLEM);
  const start = what === 'rounds' ? person.rounds.start : person.primary.analyse;
  await person.jobs.wait(await start({ problemId, rounds: 1 }));
  const { runId } = await theLimit(ledger);
  await person.jobs.wait(await person.limits.goOnNow({ runId, agent: 'ada' }));

  const ada = { problemId, reviewer: 'ada' };
  await expect(person.reviews.run(ada)).rejects.toThrow('ada wrote this analysis');
  await expect(person.reviews.addReply({ ...ada, body: AGREES.answer })).rejects.toThrow(
    'ada wrote',
  );
  if (what === 'analysis') await person.jobs.wait(await person.rounds.go({ problemId }));

  const runs = (await person.jobs.list({})).flatMap((job) => job.runs);
  expect(runs.filter(({ stage }) => stage === 'review')).toMatchObject([{ agent: 'bob' }]);
});

const SINCE_THE_PLAN = {
  async 'approved anew'({ person, problemId }) {
    await person.decisions.reopen({ problemId });
    const { state, alternatives } = await person.problems.get({ problemId });
    if (state === 'open')
      await person.decisions.select({
        problemId,
        alternativeId: alternatives[0].id,
        rationale: 'Still.',
      });
    await approveShown(person, problemId);
  },
  async 'built by hand and reverted'({ person, problemId, project, jobs }) {
    await person.sending.copyBrief(await asShown(person, problemId));
    const [{ id: sendingId }] = await person.sending.list({ problemId });
    writeFileSync(path.join(project.root, 'src/x.js'), 'x\n');
    await person.sending.markSent({ sendingId });
    await jobs.idle();
    await revertAndWait(person, { sendingId, paths: ['src/x.js'] });
  },
};

test.each(Object.keys(SINCE_THE_PLAN))('what was put off is not sent once %s', async (how) => {
  const bench = await readyToSend([LIMIT, BUILDS]);
  const { person, primary, problemId } = bench;
  await sendAndWait(person, problemId);
  const { runId } = await theLimit(bench);
  await person.limits.goOnLater({ runId });

  await SINCE_THE_PLAN[how](bench);
  expect(await theLimit(bench)).toMatchObject({ isPlanned: false, canGoOn: false });
  await letTimePass(bench);

  await expect(person.limits.goOnIfDue({ runId })).rejects.toThrow('has gone on since');
  expect(primary.calls()).toHaveLength(1);
});

test.each([
  ['news', 'has changed since'],
  ['a revoked key', 'revoked or has expired'],
  ['an expired key', 'revoked or has expired'],
])('a plan is void after %s, and the problem needs the person again', async (how, cause) => {
  const ledger = await limitedPrimary();
  const { person, agent, project, primary, problemId } = ledger;
  const run = { runId: ledger.limit.runId };
  const expiresAt = new Date(Date.now() + 86_400_000);
  const { name: key } = await mintKey(project, { name: 'script', expiresAt });
  const origin = { actor: 'user', authority: 'person', channel: 'api', key };
  const { cursor: after } = await agent.problems.listChanges({});
  const needsYou = async () => (await agent.problems.listChanges({ after })).problems[0]?.needsYou;

  await createCaller({ ledger, origin }).limits.goOnLater(run);
  expect(await needsYou()).toBe(false);

  if (how === 'news') await agent.problems.addNote({ problemId, body: 'Drop the table.' });
  else if (how === 'a revoked key') await revokeKeys(project, key);
  else {
    vi.setSystemTime(expiresAt);
    onTestFinished(() => void vi.useRealTimers());
  }
  expect(await needsYou()).toBe(true);
  expect(await theLimit(ledger)).toMatchObject({
    isPlanned: false,
    refusal: { cause: expect.stringContaining(cause) },
  });

  await letTimePass(ledger);
  await expect(person.limits.goOnIfDue(run)).rejects.toThrow(cause);
  expect(primary.calls()).toHaveLength(1);
  expect((await person.jobs.wait(await person.limits.goOnNow(run))).state).toBe('done');
});

test('a key that expires before the limit ends makes no plan', async () => {
  const ledger = await limitedPrimary();
  const expiresAt = new Date(Date.now() + 600_000);
  const { name: key } = await mintKey(ledger.project, { name: 'script', expiresAt });
  const origin = { actor: 'user', authority: 'person', channel: 'api', key };

  await expect(createCaller({ ledger, origin }).limits.goOnLater(ledger.limit)).rejects.toThrow(
    'expires before',
  );
});

test.each([false, true])('a put-off review of work, accepted meanwhile: %s', async (accepted) => {
  const ada = scriptedAgent(tempFolder(), 'claude', [LIMIT, { answer: 'No findings.' }]);
  const bench = await readyToSend([BUILDS], {
    secondary_names: ['ada'],
    secondary_commands: { ada: ada.command },
    runner_confirmed: [ada.command],
  });
  const { person, problemId } = bench;
  await sendAndWait(person, problemId);
  const [{ id: sendingId }] = await person.sending.list({ problemId });
  if (ada.calls().length === 0) await person.jobs.wait(await person.sending.review({ sendingId }));
  const { runId } = await theLimit(bench);
  await person.limits.goOnLater({ runId });

  if (accepted) await person.sending.accept({ sendingId });
  await letTimePass(bench);
  const going = person.limits.goOnIfDue({ runId });

  if (accepted) await expect(going).rejects.toThrow('has gone on since');
  else
    expect(await person.jobs.wait(await going)).toMatchObject({ kind: 'compare', state: 'done' });
  expect(ada.calls()).toHaveLength(accepted ? 1 : 2);
});

test('the way on is still there once the limit has ended', async () => {
  const ledger = await limitedPrimary();
  await letTimePass(ledger);
  expect(await theLimit(ledger)).toMatchObject({ canGoOn: true, holds: [] });
});

test('two reviewers on one tool both end at its limit, and both go on after it', async () => {
  const { settings, reviewers } = scriptedTeam([ANALYSES], { ada: [LIMIT, AGREES] });
  const { command } = reviewers.ada;
  const ledger = await testLedger({
    ...settings,
    max_concurrent_runs: 1,
    secondary_names: ['ada', 'bob'],
    secondary_commands: { ada: command, bob: command },
  });
  const { person } = ledger;
  const problemId = await analysedProblem(person);
  await person.jobs.wait(await person.rounds.start({ problemId, rounds: 1 }));

  const limits = await person.limits.list();
  expect(limits).toMatchObject([{ canGoOn: true }, { canGoOn: true, endsAt: limits[0].endsAt }]);
  expect(reviewers.ada.calls()).toHaveLength(1);

  for (const { runId } of limits) await person.limits.goOnLater({ runId });
  await letTimePass(ledger);
  for (const { runId } of limits) await person.jobs.wait(await person.limits.goOnIfDue({ runId }));
  await ledger.jobs.idle();
  expect(reviewers.ada.calls()).toHaveLength(3);
}, 30_000);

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
