import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { split } from 'shlex';
import { layerFileOf } from '@/server/config/layer-file';
import { PROMPT_MARKS, SAMPLE_FILES, SAMPLE_FINAL } from '@/server/testing/samples';
import { SAMPLE_PROBLEM, sampleAnalysis } from '@/server/testing/samples';
import { scriptedAgent, type ScriptRule } from '@/server/testing/scripted-agent';
import * as go from './support/go-shapes';
import { restClient } from './support/rest';
import { Sandbox } from './support/sandbox';
import { TestServer } from './support/server';
import { expect, test } from './support/product-test';

const QUESTION = { question: 'May an email be late?', assumption: 'By ten seconds.' };
const OBJECTION = '[K1] AGREE: it is simple\n[K2] DISAGREE: five seconds is too slow';
const usage = { inputTokens: 1000, outputTokens: 100, costUsd: 0.25 };

const PRIMARY: ScriptRule[] = [
  { when: PROMPT_MARKS.implement, writeFiles: { 'src/outbox.js': '' }, answer: 'Built.', usage },
  { when: PROMPT_MARKS.finalise, times: 1, answer: SAMPLE_FINAL, usage },
  { when: PROMPT_MARKS.finalise, answer: { ...SAMPLE_FINAL, title: 'Use a queue' }, usage },
  { answer: sampleAnalysis({ questions: [QUESTION] }), usage },
];

/** A scripted primary, and `runner`, a reviewer that reports no usage. */
function setUpAgents(sandbox: Sandbox, rules: ScriptRule[], chatReviewers: string[] = []) {
  const primary = scriptedAgent(sandbox.bin, 'claude', rules);
  const runner = scriptedAgent(sandbox.bin, 'runner', [{ answer: OBJECTION }]);
  const settings = {
    primary_name: 'claude',
    primary_command: primary.command,
    implement_command: primary.command,
    secondary_names: [...chatReviewers, 'runner'],
    secondary_commands: { runner: runner.command },
    runner_confirmed: [runner.command],
  };

  mkdirSync(sandbox.project.trustFolder, { recursive: true });
  writeFileSync(layerFileOf(sandbox.project, 'project').path, JSON.stringify(settings));
  sandbox.commit(SAMPLE_FILES);
  return { primary, runner };
}

test('a Go script takes a problem from its analysis to its implementation', async ({
  sandbox,
  server,
}) => {
  const { primary, runner } = setUpAgents(sandbox, PRIMARY, ['chat window']);
  const { call, answer, ended } = restClient(server);
  const detail = async () => go.Detail.parse(await call('GET /problems/1'));
  const status = async () => go.Status.parse(await call('GET /problems/1/status'));
  const run = async (route: string, body?: object) =>
    go.Job.parse(await ended(go.Started.parse(await call(route, body))));
  const latestAnalysis = async () =>
    (await detail()).contributions.findLast(({ kind }) => kind === 'analysis').id;

  expect(await call('POST /problems', SAMPLE_PROBLEM)).toEqual({ id: 1 });
  expect(await call('GET /problems/1/job')).toEqual({ job: null });
  expect(await status()).toMatchObject({ status: 'open', round: 0, reviewers: [], to_send: [] });
  expect(await detail()).not.toHaveProperty('cost');

  // Analyse and answer.
  const job = await run('POST /problems/1/analyse', { model: 'opus-200k-low' });
  expect(job).toMatchObject({ kind: 'analyse', state: 'done', model: 'opus-200k-low' });
  expect(job).toMatchObject({ result: { round: 1, replies: 0 }, cost: { cost_usd: 0.25 } });
  expect((await call('GET /problems/1/job')).job.id).toBe(job.id);
  expect(await status()).toMatchObject({ unanswered_questions: 1, points: 2, settled: 0 });

  const analysis_id = await latestAnalysis();
  await answer(400, 'POST /problems/1/answers', { analysis_id, index: 1, answer: 'Yes' });
  await answer(400, 'POST /problems/1/answers', { analysis_id, index: 0, answer: ' ' });

  const assumed = { analysis_id, index: 0, use_assumption: true };
  const { id: answer_id } = go.Id.parse(await call('POST /problems/1/answers', assumed));
  expect(await call('POST /problems/1/answers', assumed)).toEqual({ id: answer_id });

  // Review by copy and paste.
  const handoff = async () =>
    go.Handoff.parse(await call('GET /problems/1/handoffs/chat%20window'));
  const first = await handoff();
  expect(first).toMatchObject({ to: 'chat window', state: 'unsent', mode: 'full', analysis_id });
  expect((await detail()).handoffs[0]).toEqual(first);

  go.Id.parse(await call('POST /problems/1/handoffs', { to: 'chat window' }));
  go.Ok.parse(await call('POST /problems/1/handoffs', { to: 'chat window' }));
  expect(await handoff()).toEqual({ ...first, state: 'sent' });
  expect(await status()).toMatchObject({ waiting: ['chat window'], to_send: ['runner'] });

  const meta = { truncated: true, usage: { cost_usd: 99 }, exit_code: '<b>' };
  const reply = { author: 'chat window', body: '[K1] AGREE: yes\n[K2] DISAGREE: slow', meta };
  const { id, warnings } = await call('POST /problems/1/reviews', reply);
  expect(warnings).toEqual([expect.stringContaining('truncated')]);

  expect(go.Parsed.parse(await call(`POST /reviews/${id}/parse`)).points).toEqual([
    { key: 'K1', stance: 'AGREE', reason: 'yes' },
    { key: 'K2', stance: 'DISAGREE', reason: 'slow' },
  ]);
  const { contributions, cost } = await detail();
  expect(JSON.parse(contributions.find((row) => row.id === id).meta)).toMatchObject(meta);
  expect(cost.total.cost_usd).toBe(0.25);

  // Review by a runner, and the next round.
  const review = await run('POST /problems/1/runs/runner');
  expect(review).toMatchObject({ agent: 'runner', cost: { runs: 1, priced: 0, token_runs: 0 } });
  expect(review.result).toEqual({
    review_id: expect.any(Number),
    warnings: [],
    meta: {
      run_id: expect.stringMatching(/^[0-9a-f]{16}$/),
      command: runner.command,
      exit_code: 0,
      duration_ms: expect.any(Number),
      truncated: false,
      agent: 'runner',
      tool: 'command',
      model: '',
      bytes: expect.any(Number),
    },
  });
  expect(await status()).toMatchObject({ new_replies: 2, settled: 1, disputed: 1, waiting: [] });

  expect((await run('POST /problems/1/analyse')).result).toEqual({ round: 2, replies: 2 });
  expect((await status()).reviewers[0]).toMatchObject({ state: 'changed', mode: 'delta' });
  expect((await answer(400, 'POST /problems/1/answers', assumed)).code).toBe('stale');

  // Resolve and rule.
  const resolve = `POST /disagreements/${(await detail()).disagreements[0].id}/resolve`;
  go.Ok.parse(await call(resolve, { resolution: 'reject', note: 'No.', title: '' }));
  await answer(400, resolve, { resolution: 'accept' });

  const ruling = { body: 'Ruling on [K2] Poll interval: poll every second' };
  const keyless = await restClient(server, null).call('POST /problems/1/notes', ruling);
  expect(keyless.warnings).toHaveLength(1);
  expect(await status()).toMatchObject({ disputed: 1 });

  const note = go.Id.parse(await call('POST /problems/1/notes', ruling));
  expect(await status()).toMatchObject({ disputed: 0, settled: 2 });
  expect((await detail()).contributions.find((row) => row.id === note.id).body).toBe(ruling.body);
  await answer(400, 'POST /problems/1/notes', { body: 'Ruling on [K9] no such point' });
  await answer(400, 'POST /problems/1/notes', { body: 'Ruling on [K2]' });

  const link = { answer_id, point_keys: ['K1'] };
  await answer(400, 'POST /problems/1/answer-rulings', { ...link, analysis_id });
  const current = { ...link, analysis_id: await latestAnalysis() };
  expect(await call('POST /problems/1/answer-rulings', current)).toEqual({ id: answer_id });

  const again = { ...assumed, analysis_id: current.analysis_id, point_keys: [] };
  expect(await call('POST /problems/1/answers', again)).toEqual({ id: answer_id });
  const { board } = await server.anyone.problems.get.query({ problemId: 1 });
  expect(board.map(({ ruling }) => ruling?.side)).toEqual(['answer', 'own']);

  // Finalise, approve and implement.
  await answer(400, 'POST /problems/1/approve');
  const final = await run('POST /problems/1/finalise');
  expect(final.result).toEqual({ alternative_id: 1, selected: true });
  await answer(400, 'POST /implement', { problem_ids: [1] });

  await answer(400, 'POST /problems/1/approve', { digest: '0'.repeat(64) });
  const approval = go.Id.parse(await call('POST /problems/1/approve', { note: 'Go ahead.' }));
  const refinalised = await run('POST /problems/1/finalise');
  expect(refinalised.result).toEqual({ alternative_id: 2, selected: false });
  expect(await detail()).toMatchObject({
    status: 'approved',
    approval: { ...approval, note: 'Go ahead.', sent_at: null },
    approval_change: {
      latest_alternative_id: 2,
      title_changed: true,
      description_changed: false,
    },
  });

  const built = await run('POST /implement', { problem_ids: [1, 1] });
  expect(built).toMatchObject({
    problem_ids: [1],
    result: { output: 'Built.' },
    can_revert: false,
  });
  const { brief } = await server.anyone.decisions.brief.query({ approvalId: approval.id });
  expect(primary.prompts().at(-1)).toBe(brief);

  const sent = await detail();
  expect(sent).toMatchObject({ status: 'sent', approval: { sent_at: expect.any(String) } });
  expect(sent.cost.total).toMatchObject({ runs: 6, priced: 5, token_runs: 5, cost_usd: 1.25 });

  // Export, and import elsewhere.
  const response = await restClient(server, null).send('GET /export');
  expect(response.headers.get('Content-Disposition')).toContain('ledger.json');
  const file = await response.text();
  expect(JSON.parse(file)).toMatchObject({ format: 1, tables: { problems: [{ id: 1 }] } });

  const elsewhere = new Sandbox();
  const other = new TestServer(elsewhere);
  try {
    await other.start();
    await restClient(other).answer(400, 'POST /import', file.slice(0, 500));
    expect(await restClient(other).call('POST /import', file)).toMatchObject({ ok: true });

    const imported = go.Detail.parse(await restClient(other).call('GET /problems/1'));
    expect(imported).toMatchObject({ status: 'sent', problem: SAMPLE_PROBLEM });
  } finally {
    await other.stop();
    elsewhere.remove();
  }
});

test('problems, alternatives and evidence are kept by hand', async ({ sandbox, server }) => {
  const { call, answer } = restClient(server);
  const detail = async (id: number) => go.Detail.parse(await call(`GET /problems/${id}`));

  await call('POST /problems', { title: 'Storage', context: 'All of it', parent_id: null });
  await call('POST /problems', { title: 'Cache', parent_id: 1 });
  go.Ok.parse(await call('PATCH /problems/2', { context: 'Reads only' }));
  const lru = go.Id.parse(await call('POST /problems/2/alternatives', { title: 'LRU' }));
  const none = go.Id.parse(await call('POST /problems/2/alternatives', { title: 'None' }));
  go.Ok.parse(await call(`PATCH /alternatives/${lru.id}`, { description: '100 entries' }));
  go.Ok.parse(await call(`DELETE /alternatives/${none.id}`));
  go.Id.parse(await call('POST /problems/2/evidence', { quote: 'Shop', alternative_id: lru.id }));
  go.Id.parse(await call('POST /problems/2/evidence', { quote: 'Shop', source: 'README.md:1' }));
  go.Id.parse(
    await call('POST /problems/2/select', { alternative_id: lru.id, rationale: 'Small' }),
  );
  await call('POST /problems/2/approve');
  await answer(400, `DELETE /alternatives/${lru.id}`);

  expect(await detail(2)).toMatchObject({
    problem: { title: 'Cache', context: 'Reads only', parent_id: 1, author: 'user' },
    status: 'approved',
    ancestors: [{ id: 1, title: 'Storage', context: 'All of it' }],
    alternatives: [{ title: 'LRU', description: '100 entries', evidence: [{ quote: 'Shop' }] }],
    general_evidence: [{ source: 'README.md:1' }],
    selection: { alternative_id: lru.id, rationale: 'Small' },
  });

  await call(`PATCH /alternatives/${lru.id}`, { title: 'LFU' });
  const stale = { status: 'selected', state: 'staleApproval' };
  expect(await detail(2)).toMatchObject({ ...stale, approval: null });
  expect((await detail(1)).children).toMatchObject([{ id: 2, ...stale }]);

  go.Id.parse(await call('POST /problems/1/select', { alternative_id: null, rationale: 'Later' }));
  const { problems, ledger } = go.State.parse(await call('GET /state'));
  expect(ledger).toBe(sandbox.project.ledgerFile);
  expect(problems.map(({ status, needs_you }) => [status, needs_you])).toEqual([
    ['deferred', undefined],
    ['selected', true],
  ]);

  go.Ok.parse(await call('DELETE /problems/1'));
  expect((await call('GET /state')).problems).toEqual([]);
});

test('automatic rounds report their progress and why they ended', async ({ sandbox, server }) => {
  const gate = (name: string) => path.join(sandbox.folder, name);
  const { runner } = setUpAgents(sandbox, [
    { when: PROMPT_MARKS.nextRound, waitForFile: gate('processing'), answer: sampleAnalysis() },
    { waitForFile: gate('analysing'), answer: sampleAnalysis() },
  ]);
  runner.setRules([{ waitForFile: gate('reviewing'), answer: OBJECTION }]);
  const { call, answer, ended } = restClient(server);

  await call('POST /problems', SAMPLE_PROBLEM);
  await answer(400, 'POST /problems/1/cycle', { rounds: 4 });
  const started = await call('POST /problems/1/cycle', { rounds: 1, model: '' });
  expect((await answer(400, 'POST /problems/1/analyse')).code).toBe('busy');

  for (const [round, phase, agent] of [
    [0, 'analysing', 'claude'],
    [1, 'reviewing', 'runner'],
    [1, 'processing', 'claude'],
  ] as const) {
    await expect
      .poll(async () => go.Job.parse(await call(`GET /jobs/${started.job_id}`)), {
        timeout: 60_000,
      })
      .toMatchObject({ state: 'running', progress: { round, rounds: 1, phase, agent } });
    writeFileSync(gate(phase), '');
  }
  expect((await ended(started)).result).toEqual({ rounds: 1, stopped: 'done: 1 of 1 rounds.' });

  await call('PUT /settings', { secondary_names: ['runner', 'chat'] });
  const paused = await ended(await call('POST /problems/1/cycle'));
  expect(paused.result).toEqual({ rounds: 0, stopped: 'paused: waiting for chat.' });
});

test('rounds that begin with pending replies are processing round 1', async ({
  sandbox,
  server,
}) => {
  const gate = path.join(sandbox.folder, 'gate');
  setUpAgents(sandbox, [
    { when: PROMPT_MARKS.nextRound, waitForFile: gate, answer: sampleAnalysis() },
    { answer: sampleAnalysis() },
  ]);
  const { call, ended } = restClient(server);
  await call('POST /problems', SAMPLE_PROBLEM);
  await ended(await call('POST /problems/1/analyse'));
  await ended(await call('POST /problems/1/runs/runner'));

  const started = await call('POST /problems/1/cycle', { rounds: 1 });
  await expect
    .poll(async () => (await call(`GET /jobs/${started.job_id}`)).progress, { timeout: 20_000 })
    .toEqual({ round: 1, rounds: 1, phase: 'processing', agent: 'claude' });
  writeFileSync(gate, '');
  expect((await ended(started)).result).toEqual({ rounds: 1, stopped: expect.any(String) });
});

test('usage names the session, which no export holds', async ({ sandbox, server }) => {
  const codex = scriptedAgent(sandbox.bin, 'codex', [{ answer: OBJECTION, usage }]);
  setUpAgents(sandbox, PRIMARY);
  await sandbox.dlg(
    'config',
    '--yes',
    'set-runner',
    'second',
    ...split(codex.command),
    '-m',
    'mine',
  );
  const { call, answer, ended } = restClient(server);
  await call('POST /problems', SAMPLE_PROBLEM);
  await ended(await call('POST /problems/1/analyse'));
  await answer(400, 'POST /problems/1/runs/second', { model: 'gpt-6-luna-200k-low' });
  const { result } = await ended(await call('POST /problems/1/runs/second'));

  const { events } = go.Detail.parse(await call('GET /problems/1'));
  const sessions = events
    .filter(({ action }) => action === 'usage')
    .map(({ detail }) => JSON.parse(detail).usage.session_id);
  expect(sessions).toEqual([expect.any(String), expect.any(String)]);
  expect(result).toMatchObject({ meta: { usage: { session_id: sessions[1] } } });

  const exports = JSON.stringify([await call('GET /export'), await sandbox.dlg('export')]);
  expect(exports).toContain('run.ended');
  for (const session of sessions) expect(exports).not.toContain(session);
});

test('a job fails, is cancelled, or is cancelled and reverted', async ({ sandbox, server }) => {
  const { primary } = setUpAgents(sandbox, [{ fail: 'crash' }]);
  const { call, answer, ended } = restClient(server);
  await call('POST /problems', SAMPLE_PROBLEM);

  const failed = go.Job.parse(await ended(await call('POST /problems/1/analyse')));
  expect(failed).toMatchObject({ state: 'failed', result: null, cost: { failed: 1 } });
  expect(failed.error).not.toBe('');
  await answer(400, `POST /jobs/${failed.id}/cancel`);

  primary.setRules([{ hang: true }]);
  const { job_id } = await call('POST /problems/1/analyse');
  await answer(400, `POST /jobs/${job_id}/cancel`, { revert: true });
  await restClient(server, null).answer(403, `POST /jobs/${job_id}/cancel`);
  expect(await call(`GET /jobs/${job_id}`)).toMatchObject({ state: 'running', can_revert: false });
  expect(go.Job.parse(await call(`POST /jobs/${job_id}/cancel`)).state).toBe('cancelled');

  const { id } = await call('POST /problems/1/alternatives', { title: 'Outbox' });
  await call('POST /problems/1/select', { alternative_id: id, rationale: 'Safe' });
  await call('POST /problems/1/approve');
  sandbox.write({ 'mine.txt': 'Not committed' });

  primary.setRules([{ writeFiles: { 'README.md': 'Spoilt', 'new.txt': '' }, hang: true }]);
  const sending = await call('POST /implement', { problem_ids: [1] });
  const isWritten = () => existsSync(path.join(primary.calls().at(-1).cwd, 'new.txt'));
  await expect.poll(isWritten, { timeout: 60_000 }).toBe(true);
  expect(await call(`GET /jobs/${sending.job_id}`)).toMatchObject({ can_revert: true });
  expect(await call('GET /problems/1')).toMatchObject({ status: 'approved', state: 'sending' });

  const cancelled = await call(`POST /jobs/${sending.job_id}/cancel`, { revert: true });
  expect(go.Job.parse(cancelled)).toMatchObject({ state: 'cancelled', can_revert: false });
  expect(sandbox.git('status', '--short')).toBe('?? mine.txt');
  expect((await call('GET /problems/1/job')).job.id).toBe(sending.job_id);
  expect(await call('GET /problems/1')).toMatchObject({ state: 'approved' });
});

test('settings, models and setup', async ({ sandbox, server }) => {
  const { call, answer } = restClient(server);
  const setup = async () => go.Setup.parse(await call('GET /setup'));
  expect(await setup()).toMatchObject({ configured: false, primary_source: 'not configured' });
  await answer(400, 'POST /settings/inherit', { group: 'primary' });

  setUpAgents(sandbox, PRIMARY);
  expect(await setup()).toMatchObject({ installed: true, tool: 'claude', plain_folder: false });

  const changes = { cycle_rounds: 2, last_problem_id: 7, secondary_with_code: ['runner'] };
  expect(go.Settings.parse(await call('PUT /settings', changes))).toMatchObject(changes);
  for (const refused of [
    { primary_command: 'sh' },
    { Primary_Command: 'sh' },
    { colour: 'red' },
    { cycle_rounds: '3' },
    { cycle_rounds: 3, last_problem_id: 'x' },
  ]) {
    await answer(400, 'PUT /settings', refused);
  }
  expect((await call('GET /state')).settings).toMatchObject(changes);

  const values = { default_analyse_model: 'sonnet-1m-high' };
  expect(await call('PUT /agent-preferences', { scope: 'project', values })).toMatchObject(values);
  await answer(400, 'PUT /agent-preferences', { values: { default_analyse_model: 'no-such' } });

  const global = { scope: 'global', values: { secondary_names: ['grok'] } };
  go.Ok.parse(await call('PUT /agent-preferences', global));

  for (const route of ['GET /models', 'GET /agent-models?refresh=1']) {
    const { models } = go.Models.parse(await call(route));
    expect(models.map(({ key }) => key)).toContain('sonnet-1m-high');
  }
  for (const route of ['GET /runners/runner/models', 'GET /agent-models?scope=global']) {
    expect(go.Models.parse(await call(route))).toMatchObject({ models: [], error: '', fixed: '' });
  }

  go.Ok.parse(await call('POST /settings/inherit', { group: 'reviewers' }));
  expect((await call('GET /state')).settings.secondary_names).toEqual(['grok']);
  expect(go.About.parse(await call('GET /about')).current).toMatch(/^v\d/);
});
