import { appendFileSync, mkdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { mintKey, revokeKeys } from '@/server/config/keys';
import { layerFileOf } from '@/server/config/layer-file';
import { updateLayer } from '@/server/config/layers';
import { describeEvent } from '@/server/views/describe-event';
import { analysedProblem, scriptedTeam, testLedger } from '@/server/testing/ledger';
import { SAMPLE_PROBLEM, sampleAnalysis } from '@/server/testing/samples';
import { recordRefusal } from './refusals';

const refused = (call) => expect(call).rejects.toThrow();
const ids = (rows) => rows.map(({ id }) => id);

test('every registered type of event has a wording of its own', async () => {
  const { store } = await testLedger();
  const data = {
    event: '',
    reviewers: [],
    records: [],
    children: [],
    positions: [],
    used: 1,
    standing: 'complete',
    resolution: 'accept',
    until: 'needed',
    predecessors: [],
  };

  const unworded = store.projections
    .flatMap(({ events }) => events.map(({ type }) => type))
    .filter((type) => describeEvent(type, data).includes(type));
  expect(unworded).toEqual([]);
  expect(describeEvent('later.kind', {})).toBe('Recorded later.kind');
});

test('a row says who did what, on whose authority and why; a refusal is one too', async () => {
  const { person, agent } = await testLedger();
  const { problemId } = await agent.problems.create(SAMPLE_PROBLEM);
  await person.problems.create({ title: 'Another' });
  await person.decisions.defer({ problemId, rationale: 'After the\nrelease.' });
  for (let attempt = 0; attempt < 3; attempt += 1) {
    await refused(agent.decisions.approve({ problemId }));
  }

  const subject = `#1 ${SAMPLE_PROBLEM.title}`;
  expect((await agent.audit.list({ problemId })).rows).toMatchObject([
    { authority: 'rule', outcome: 'deny', subject, count: 3, channel: 'api' },
    { authority: 'person', key: 'test', reason: 'Deferred the problem: After the release.' },
    { authority: 'agent', action: 'problem:created', subject, outcome: 'done' },
  ]);
  expect((await agent.audit.list({ withoutMe: true })).rows).toMatchObject([
    { reason: expect.stringContaining('Tried decisions.approve') },
  ]);
});

test('varied refusals fill a bounded number of rows, and all are counted', async () => {
  const { person, store } = await testLedger();
  const refuse = (action) => recordRefusal(store, { rule: 'personOnly', action, channel: 'api' });
  for (let n = 0; n < 100; n += 1) await refuse(`action${n}`);

  const { rows } = await person.audit.list();
  expect(rows.map(({ count }) => count)).toEqual([80, ...Array(20).fill(1)]);

  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 3_600_001 });
  onTestFinished(() => void vi.useRealTimers());
  await store.writeLocal((db) => db.refusal.update({ where: { seq: 21 }, data: { seq: 5010 } }));
  await refuse('action0');
  expect(await store.read((db) => db.refusal.count())).toBe(20 - 11 + 2);
});

test('caps, and the calls that a CLI denied, are rows; no authority is guessed', async () => {
  const denials = Array.from({ length: 9 }, (_, n) => `rm -rf build${n}`);
  const team = scriptedTeam([{ answer: sampleAnalysis(), denials, usage: { costUsd: 0.5 } }], {
    ada: [{ answer: '[K1] AGREE' }],
  });
  const limits = { cycle_max_cost_usd: 0.4, keyless_runs_per_day: 0 };
  const { person, agent } = await testLedger({ ...team.settings, ...limits });
  const { problemId } = await person.problems.create(SAMPLE_PROBLEM);
  await person.jobs.wait(await person.rounds.start({ problemId }));
  await refused(agent.primary.analyse({ problemId }));

  const [cap, ...calls] = (await person.audit.list({ problemId, withoutMe: true })).rows;
  expect(cap).toMatchObject({ authority: 'rule', reason: expect.stringContaining('daily cap') });
  expect(calls.map(({ count }) => count)).toEqual([4, 1, 1, 1, 1, 1]);
  expect(calls.at(-1)).toMatchObject({
    authority: null,
    notAttributed: expect.stringContaining('not what decided it'),
    action: 'agent:tool.use',
    subject: expect.stringContaining('rm -rf build0'),
    reportedBy: 'claude',
  });

  const { rows } = await person.audit.list({ problemId });
  expect(rows.find(({ action }) => action === 'run:stop')).toMatchObject({
    outcome: 'stopped',
    reason: expect.stringContaining('cap of 0.4 (cycle_max_cost_usd)'),
  });

  // Pages end inside the rows of one event.
  for (const withoutMe of [false, true]) {
    const paged = [];
    for (let before; before !== null;) {
      const page = await person.audit.list({ withoutMe, limit: 2, before });
      paged.push(...page.rows);
      before = page.older;
    }
    expect(ids(paged)).toEqual(ids((await person.audit.list({ withoutMe })).rows));
  }
});

test('following misses and repeats nothing, whichever source or process a row is from', async () => {
  const { person, agent, project } = await testLedger();
  const other = await testLedger({}, project);
  const problemId = await analysedProblem(person);
  const first = await person.audit.list();

  const followed = [];
  let after = first.head;
  for (const cycleRounds of [1, 2, 3]) {
    await other.agent.problems.addNote({ problemId, body: 'A note' });
    await other.person.settings.updatePreferences({ values: { cycleRounds } });
    await refused(agent.decisions[['approve', 'select', 'defer'][cycleRounds - 1]]({ problemId }));

    for (let more = true; more;) {
      const batch = await person.audit.since({ after, limit: 2 });
      followed.push(...batch.rows);
      ({ cursor: after, more } = batch);
    }
  }

  expect(followed).toHaveLength(9);
  expect(ids([...first.rows, ...followed]).sort()).toEqual(
    ids((await person.audit.list()).rows).sort(),
  );
});

test('changes of settings, commands and keys are rows, and no secret is kept', async () => {
  const { person, project } = await testLedger();
  const journal = path.join(project.trustFolder, 'audit.jsonl');
  const commands = { checks: ['TOKEN=hunter2 npm test', '/bin/lint --token hunter2'] };

  await person.settings.updatePreferences({ scope: 'global', values: { cycleRounds: 2 } });
  await person.settings.rememberProblem({ problemId: 1 });
  await updateLayer(layerFileOf(project, 'project'), () => commands);
  appendFileSync(journal, '{"damaged\n');
  const { secret, name } = await mintKey(project, { name: 'ci', by: { authority: 'person' } });
  await revokeKeys(project, 'ci');

  expect((await person.audit.list()).rows.toReversed()).toMatchObject([
    {
      subject: 'cycle_rounds (all projects)',
      reason: 'Set cycle_rounds to 2',
      authority: 'person',
    },
    { action: 'policy:grant', reason: expect.stringMatching(/^Approved the command whose/) },
    { action: 'policy:grant', reason: expect.stringContaining('lint command'), authority: null },
    { action: 'key:create', subject: name, authority: 'person' },
    { action: 'key:revoke', subject: name },
  ]);
  expect(readFileSync(journal, 'utf8')).not.toMatch(new RegExp(`hunter2|${secret.slice(-20)}`));
});

test('a change is made even if its row cannot be written', async () => {
  const { person, project } = await testLedger();
  mkdirSync(path.join(project.trustFolder, 'audit.jsonl'));

  const saved = await person.settings.updatePreferences({ values: { cycleRounds: 3 } });
  expect(saved.preferences.effective.cycleRounds).toBe(3);
  expect((await person.audit.list()).rows).toEqual([]);
});
