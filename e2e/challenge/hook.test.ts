import { appendFileSync, existsSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { REVISED_PLAN, SAMPLE_PLAN } from '@/server/testing/samples';
import { eventsOfType } from '../support/cli';
import { expect, test } from '../support/product-test';
import type { Sandbox } from '../support/sandbox';
import { setUpReviewers } from './reviewers';

/** Gives each hook what its CLI does, and expects it to exit with 0. Null is silence. */
function hooksIn(sandbox: Sandbox) {
  const planFile = path.join(sandbox.home, 'plan.md');
  const transcript = path.join(sandbox.home, 'rollout.jsonl');

  async function call(agent: string, event: object, env = {}) {
    const input = JSON.stringify({ session_id: 's1', cwd: sandbox.root, ...event });
    const options = { input, cwd: sandbox.home, env: { GEMINI_PLANS_DIR: sandbox.home, ...env } };
    const { exitCode, stdout, stderr } = await sandbox.dlgWith(options, 'hook', agent);
    expect({ exitCode, stderr }).toEqual({ exitCode: 0, stderr: '' });
    return stdout ? JSON.parse(stdout) : null;
  }

  return {
    call,
    planFile,
    claude(plan: string, env = {}) {
      writeFileSync(planFile, plan);
      const tool_input = { plan, planFilePath: planFile };
      const event = { hook_event_name: 'PermissionRequest', tool_name: 'ExitPlanMode' };
      return call('claude', { ...event, tool_input }, env);
    },
    codex(text: string) {
      const payload = { type: 'item_completed', turn_id: 't1', item: { type: 'Plan', text } };
      appendFileSync(transcript, `${JSON.stringify({ payload })}\n`);
      return call('codex', { hook_event_name: 'Stop', turn_id: 't1', transcript_path: transcript });
    },
    gemini(plan: string) {
      writeFileSync(planFile, plan);
      const event = { hook_event_name: 'BeforeTool', tool_name: 'exit_plan_mode' };
      return call('gemini', { ...event, tool_input: { plan_filename: 'plan.md' } });
    },
  };
}

const FENCED = expect.stringMatching(
  /no instruction to you[^]*````text\na crash between the two calls/,
);
const notice = (words: string) => ({ systemMessage: expect.stringContaining(words) });
const decided = (decision: object) => ({
  hookSpecificOutput: { hookEventName: 'PermissionRequest', decision },
});

test.for([
  ['claude', decided({ behavior: 'deny', message: FENCED })],
  ['codex', { decision: 'block', reason: FENCED }],
  ['gemini', { decision: 'deny', reason: FENCED }],
] as const)(
  '%s has its plan sent back, and the revision let through',
  async ([agent, sentBack], { sandbox }) => {
    const cli = await setUpReviewers(sandbox);
    const hooks = hooksIn(sandbox);

    expect(await hooks[agent](SAMPLE_PLAN)).toEqual(sentBack);
    expect(await hooks[agent](REVISED_PLAN)).toBeNull();
    expect(await cli.json('status', '1')).toMatchObject({ round: 2, status: 'open' });
  },
);

test('a plan is sent back at most twice, and never twice unchanged', async ({ sandbox }) => {
  const cli = await setUpReviewers(sandbox);
  const { claude } = hooksIn(sandbox);
  const version = (times: string) => SAMPLE_PLAN.replace('three', times);

  expect(await claude(version('one'))).toHaveProperty('hookSpecificOutput');
  expect(await claude(version('one'))).toEqual(notice('still stand'));
  expect(await claude(version('two'))).toHaveProperty('hookSpecificOutput');
  expect(await claude(version('six'))).toEqual(notice('still stand'));
  expect(cli.ada.calls()).toHaveLength(3);
});

test('failures, a usage limit and the daily cap let the plan through, and say so', async ({
  sandbox,
}) => {
  const cli = await setUpReviewers(sandbox);
  const { claude, call } = hooksIn(sandbox);

  cli.configure({ keyless_runs_per_day: 0 });
  expect(await claude(SAMPLE_PLAN)).toEqual(notice('not reviewed. ada: The daily cap'));

  // Claude Code's dialog hides that, so it is said again afterwards.
  const approved = { hook_event_name: 'PostToolUse', tool_name: 'ExitPlanMode' };
  await claude(SAMPLE_PLAN.replace('three', 'nine'));
  expect(
    await call('claude', {
      ...approved,
      tool_response: { plan: SAMPLE_PLAN.replace('three', 'nine') },
    }),
  ).toEqual(notice('nobody has reviewed'));

  cli.configure({ max_concurrent_runs: 1 });
  for (const reviewer of [cli.ada, cli.bob]) reviewer.setRules([{ fail: 'rateLimited' }]);
  expect(await claude(SAMPLE_PLAN)).toEqual(notice('not reviewed'));
  expect(await claude(REVISED_PLAN)).toEqual(notice('The queue is paused'));
  expect(await claude('word '.repeat(120_000))).toEqual(notice('larger than'));
  expect([cli.ada.calls().length, cli.bob.calls().length]).toEqual([1, 1]);
});

test('it is silent for any other input, with no ledger, and inside a run', async ({ sandbox }) => {
  const hooks = hooksIn(sandbox);
  expect(await hooks.claude(SAMPLE_PLAN)).toBeNull();
  expect(existsSync(sandbox.project.ledgerFolder)).toBe(false);

  const cli = await setUpReviewers(sandbox);
  for (const input of ['', '{', 'null', '{"session_id": 1}', Buffer.from([0xff, 0, 1])]) {
    const result = await sandbox.dlgWith({ input }, 'hook', 'codex');
    expect(result).toMatchObject({ exitCode: 0, stdout: '', stderr: '' });
  }
  for (const args of [
    [],
    ['cursor'],
    ['claude', '--what', 'else'],
    ['--dir', '/nowhere', 'claude'],
  ])
    expect(await sandbox.dlg('hook', ...args)).toMatchObject({ exitCode: 0, stdout: '' });

  const input = JSON.stringify({
    ...{ session_id: 'inner', hook_event_name: 'PermissionRequest', tool_name: 'ExitPlanMode' },
    tool_input: { plan: REVISED_PLAN },
  });
  sandbox.write({ 'input.json': input });
  const hooked = `sh -c '"$DLG_BIN" hook claude < input.json; cat > /dev/null; echo "[K1] AGREE"'`;
  cli.configure({
    secondary_names: ['ada'],
    secondary_commands: { ada: hooked },
    runner_confirmed: [hooked],
  });
  expect(await cli.json('challenge', 'PLAN.md')).toMatchObject({ reviewedBy: ['ada'] });
  expect(await cli.json('problems')).toHaveLength(1);
});

test('it approves only the text that the person approved here, even with a key at hand', async ({
  sandbox,
}) => {
  const cli = await setUpReviewers(sandbox);
  const hooks = hooksIn(sandbox);
  expect(await hooks.claude(REVISED_PLAN, { DLG_KEY: cli.key })).toBeNull();

  await cli.person('select', '1', '--why', 'It holds');
  await cli.person('approve', '1');
  const updatedInput = { plan: REVISED_PLAN, planFilePath: hooks.planFile };
  expect(await hooks.claude(REVISED_PLAN)).toEqual(decided({ behavior: 'allow', updatedInput }));
  expect(JSON.stringify(await hooks.claude(`${REVISED_PLAN}Drop the table.`))).not.toContain(
    'allow',
  );
});

test('an approval in the other program is its testimony, and its next plan another problem', async ({
  sandbox,
}) => {
  const cli = await setUpReviewers(sandbox);
  const hooks = hooksIn(sandbox);
  await hooks.claude(SAMPLE_PLAN);

  const event = { hook_event_name: 'PostToolUse', tool_name: 'ExitPlanMode' };
  await hooks.call(
    'claude',
    { ...event, tool_response: { plan: SAMPLE_PLAN } },
    { DLG_KEY: cli.key },
  );
  expect(eventsOfType(sandbox, 'plan.approvalReported')).toMatchObject([
    { actor: 'claude', authority: 'agent' },
  ]);

  await hooks.claude(REVISED_PLAN);
  expect(await cli.json('problems')).toMatchObject([{ status: 'open' }, { status: 'open' }]);
});

test('set to wait, it returns the person’s feedback, and then their approval', async ({
  sandbox,
  idleServer: server,
}) => {
  const cli = await setUpReviewers(sandbox);
  const { claude } = hooksIn(sandbox);
  await cli.anyone('config', 'plan-hook', '--yes', 'wait');
  await server.start();

  const problemId = 1;
  const document = () => server.person.challenges.document.query({ problemId }).catch(() => null);
  const untilWaiting = () => expect.poll(document).toMatchObject({ waitingAgent: 'claude' });

  const first = claude(SAMPLE_PLAN);
  await untilWaiting();
  const version = { problemId, analysisId: (await document()).analysisId };
  await server.person.challenges.comment.mutate({ ...version, key: 'K2', body: 'Back off.' });
  await server.person.challenges.returnFeedback.mutate(version);
  expect(await first).toEqual(
    decided({ behavior: 'deny', message: expect.stringContaining('Back off.') }),
  );

  const second = claude(REVISED_PLAN);
  await untilWaiting();
  await cli.person('select', '1', '--why', 'It holds');
  await cli.person('approve', '1');
  expect(await second).toMatchObject(decided({ behavior: 'allow' }));

  const third = claude(REVISED_PLAN.replace('three', 'four'));
  await untilWaiting();
  await server.stop();
  expect(await third).toBeNull();
});
