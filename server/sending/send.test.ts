import { readFileSync } from 'node:fs';
import path from 'node:path';
import { join } from 'shlex';
import { describe, expect, test } from 'vitest';
import { sha256 } from '@/server/store/hashes';
import { tempFolder, writeFiles } from '@/server/testing/folders';
import { analysedProblem, approveShown, testLedger } from '@/server/testing/ledger';
import { WORKER_SOURCE } from '@/server/testing/samples';
import { scriptedAgent } from '@/server/testing/scripted-agent';
import {
  approvedProblem,
  asShown,
  BUILDS,
  FIXED_WORKER,
  git,
  readyToSend,
  sendAndWait,
} from '@/server/testing/sending';
import { writeSettings } from '@/server/testing/settings';

const node = (script: string) => join([process.execPath, '-e', script]);
const kindsOf = ({ warnings }) => warnings.map(({ kind }) => kind);
const WAIT = { timeout: 30_000 };

async function hangingRun(more = {}) {
  const bench = await readyToSend([{ ...BUILDS, hang: true }], more);
  const job = await bench.person.sending.send(await asShown(bench.person, bench.problemId));
  const built = () =>
    readFileSync(path.join(bench.primary.calls()[0].cwd, 'src/outbox.js'), 'utf8');
  await expect.poll(built, WAIT).toContain('outbox');
  return { ...bench, job };
}

describe('what is sent', () => {
  test('is the approved brief, byte for byte, and the record shows what was built', async () => {
    const checks = [node('console.log("all green")')];
    const { person, primary, project, problemId } = await readyToSend([BUILDS], { checks });
    const { brief, digest } = await person.decisions.brief({ approvalId: 1 });
    await person.problems.addNote({ problemId, body: 'Added after the approval' });

    expect(await person.sending.preview({ problemIds: [problemId, problemId] })).toMatchObject({
      text: brief,
      digest,
      checks,
      workdir: project.root,
      problems: [
        { solution: 'Use an outbox', changesSinceApproval: { newer: ['A note was added'] } },
      ],
    });
    expect(await sendAndWait(person, problemId)).toMatchObject({ state: 'done' });

    expect(primary.prompts()).toEqual([brief]);
    expect(await person.problems.get({ problemId })).toMatchObject({
      state: 'sent',
      approval: { sentAt: expect.any(String) },
    });
    expect(await person.sending.list({ problemId })).toMatchObject([
      {
        outcome: 'sent',
        report: 'Added the outbox.',
        branch: 'main',
        commit: git(project, 'rev-parse', 'HEAD'),
        checks: [{ name: checks[0], passed: true, output: 'all green\n' }],
        warnings: [],
        fellShort: false,
        can: 'revert',
      },
    ]);
    expect(await person.sending.diff({ sendingId: 1 })).toContain(`+${FIXED_WORKER}`);
  });

  test('for several problems holds each brief unchanged, in one run', async () => {
    const { person, primary, problemId } = await readyToSend([BUILDS]);
    const other = await approvedProblem(person, 'Poll every second');
    const { text, digest } = await person.sending.preview({
      problemIds: [other, problemId, other],
    });
    await sendAndWait(person, other, problemId);

    expect(primary.prompts()).toEqual([text]);
    expect(digest).toBe(sha256(text));
    expect(await person.sending.text({ sendingId: 2 })).toBe(text);
    for (const approvalId of [1, 2]) {
      expect(text.split((await person.decisions.brief({ approvalId })).brief)).toHaveLength(2);
    }
    expect(await person.sending.list({ problemId })).toMatchObject([
      { outcome: 'sent', sentWith: [other], report: 'Added the outbox.' },
    ]);
    expect((await person.problems.list()).map(({ state }) => state)).toEqual(['sent', 'sent']);
  });

  test('must be what was shown, be approved, and come from the person', async () => {
    const { person, agent, primary, problemId } = await readyToSend([BUILDS]);
    const shown = await asShown(person, problemId);
    await expect(agent.sending.send(shown)).rejects.toThrow('Only the person');
    await expect(agent.sending.copyBrief(shown)).rejects.toThrow('Only the person');

    await person.problems.edit({ problemId, title: 'Another title', context: '' });
    await expect(person.sending.send(shown)).rejects.toThrow('changed since it was approved');

    await approveShown(person, problemId);
    await expect(person.sending.send(shown)).rejects.toThrow('changed since it was shown');
    await expect(person.sending.copyBrief(shown)).rejects.toThrow('changed since it was shown');
    expect(primary.prompts()).toEqual([]);
    expect(await person.sending.list({ problemId })).toEqual([]);
  });

  test('can go to another agent that was added in the terminal, and to no other', async () => {
    const codex = scriptedAgent(tempFolder(), 'codex', [BUILDS]);
    const { person, primary, problemId } = await readyToSend([BUILDS], {
      implementer_commands: { Codex: codex.command },
    });
    const { implementers, text } = await person.sending.preview({ problemIds: [problemId] });
    expect(implementers).toEqual([
      { name: 'claude', isPrimary: true, mayRunCommands: false },
      { name: 'Codex', isPrimary: false, mayRunCommands: true },
    ]);

    const shown = await asShown(person, problemId);
    await expect(person.sending.send({ ...shown, agent: 'gemini' })).rejects.toThrow('no command');
    await person.jobs.wait(await person.sending.send({ ...shown, agent: 'codex' }));

    expect([primary.prompts(), codex.prompts()]).toEqual([[], [text]]);
    expect(await person.sending.list({ problemId })).toMatchObject([{ agent: 'Codex' }]);
  });
});

test('the preview names quoted code that has moved or gone since approval', async () => {
  const { person, project } = await testLedger();
  const problemId = await analysedProblem(person);
  const { analysis } = await person.problems.get({ problemId });
  await person.decisions.acceptAnalysis({ problemId, analysisId: analysis.id });
  await approveShown(person, problemId);

  const movedAfter = async (source: string) => {
    writeFiles(project.root, { 'src/worker.js': source });
    const { problems } = await person.sending.preview({ problemIds: [problemId] });
    return problems[0].movedQuotes.map(({ check }) => check.detail);
  };
  expect(await movedAfter(WORKER_SOURCE)).toEqual([]);
  expect(await movedAfter(`\n\n\n${WORKER_SOURCE}`)).toEqual(['moved to line 5']);
  expect(await movedAfter(FIXED_WORKER)).toEqual(['not in the file']);
});

describe('while it is being implemented', () => {
  test('the decision cannot change and nothing else may write there, until it is cancelled', async () => {
    const { person, project, settings, problemId, job } = await hangingRun();
    const second = await testLedger(settings, project);
    const other = await asShown(person, await approvedProblem(person, 'Something else'));

    await expect(person.problems.edit({ problemId, title: 'New', context: '' })).rejects.toThrow(
      'being implemented',
    );
    await expect(second.person.sending.send(other)).rejects.toThrow('is changing files in');
    await expect(second.person.sending.copyBrief(other)).rejects.toThrow('is changing files in');
    await expect(person.sending.previewRevert({ sendingId: 1 })).rejects.toThrow('under way');
    await expect(person.sending.markSent({ sendingId: 1 })).rejects.toThrow('sent to an agent');
    await expect(person.sending.abandon({ sendingId: 1 })).rejects.toThrow('is busy');

    await second.person.jobs.cancel(job);
    expect(await person.jobs.wait(job)).toMatchObject({ state: 'cancelled' });
    expect(await person.problems.get({ problemId })).toMatchObject({ state: 'approved' });
    expect(await person.sending.list({ problemId })).toMatchObject([
      { outcome: 'cancelled', can: 'apply', changes: { files: { length: 2 } } },
    ]);
  });

  test('a shutdown still records the diff, and returns the problem to approved', async () => {
    const { jobs, project, settings, problemId } = await hangingRun();
    await jobs.close();

    const { person } = await testLedger(settings, project);
    expect(await person.problems.get({ problemId })).toMatchObject({ state: 'approved' });
    expect(await person.sending.list({ problemId })).toMatchObject([
      { outcome: 'interrupted', can: 'apply', fellShort: true },
    ]);
  });

  test('changed settings do not reach the run', async () => {
    const go = path.join(tempFolder(), 'go');
    const { person, project, settings, problemId } = await readyToSend(
      [{ ...BUILDS, waitForFile: go }],
      { checks: [node('console.log("first")')] },
    );
    const job = await person.sending.send(await asShown(person, problemId));
    writeSettings(project, 'project', { ...settings, checks: [node('console.log("second")')] });
    writeFiles(path.dirname(go), { go: '' });
    await person.jobs.wait(job);

    expect(await person.sending.list({ problemId })).toMatchObject([
      { checks: [{ output: 'first\n' }] },
    ]);
  });

  test.each([
    ['in place leaves finished work sent', true, 'sent', ['checksNotRun', 'inPlace']],
    ['in a copy keeps the work', false, 'cancelled', ['notApplied']],
  ])(
    'cancelling the checks %s, with no check failed',
    async (_name, implement_in_place, outcome, warnings) => {
      const checks = [node('console.log("wait" + "ing"); setInterval(() => {}, 1000)')];
      const { person, problemId } = await readyToSend([BUILDS], { checks, implement_in_place });
      const job = await person.sending.send(await asShown(person, problemId));
      await expect.poll(async () => (await person.jobs.get(job)).output, WAIT).toContain('waiting');
      await person.jobs.cancel(job);
      await person.jobs.wait(job);

      const [sending] = await person.sending.list({ problemId });
      expect(sending).toMatchObject({ outcome, checks: [] });
      expect(kindsOf(sending)).toEqual(warnings);
    },
  );
});

describe('an ending', () => {
  test.each([
    ['crash', [{ ...BUILDS, fail: 'crash' as const }], {}],
    ['timeout', [{ ...BUILDS, hang: true }], { primary_timeout_seconds: 1 }],
  ])('by %s returns the problem to approved, and runs no check', async (_name, rules, more) => {
    const { person, problemId } = await readyToSend(rules, { ...more, checks: [node('')] });
    expect(await sendAndWait(person, problemId)).toMatchObject({ state: 'failed' });

    expect(await person.problems.get({ problemId })).toMatchObject({
      state: 'approved',
      approval: { sentAt: null },
    });
    expect(await person.sending.list({ problemId })).toMatchObject([
      { outcome: 'failed', checks: [], changes: expect.any(Object), fellShort: true },
    ]);
  });

  test('in success says so if nothing changed, calls were denied or a check failed', async () => {
    const { person, problemId } = await readyToSend([{ answer: 'Done!', denials: ['Write'] }], {
      checks: [node('process.exit(3)'), node('')],
    });
    await sendAndWait(person, problemId);

    const [sending] = await person.sending.list({ problemId });
    expect(kindsOf(sending)).toEqual(['nothingChanged', 'checkFailed', 'callsDenied']);
    expect(sending).toMatchObject({
      checks: [{ passed: false, exitCode: 3 }, { passed: true }],
      fellShort: true,
      can: null,
    });
  });
});

test('with no checkpoint possible, it starts only once the person has accepted that', async () => {
  const { person, primary, project, problemId } = await readyToSend([{ answer: 'Done.' }]);
  writeFiles(project.trustFolder, { checkpoints: 'a file where the store should be' });
  const shown = await asShown(person, problemId);

  const refused = await person.jobs.wait(await person.sending.send(shown));
  expect(refused.error.cause).toContain('Nothing was sent');
  await expect(person.sending.copyBrief(shown)).rejects.toThrow('Nothing was sent');
  expect(primary.prompts()).toEqual([]);
  expect((await person.sending.preview(shown)).problems[0].checkpointFailed).toBe(true);

  await person.jobs.wait(await person.sending.send({ ...shown, acceptNoRevert: true }));
  const [sending] = await person.sending.list({ problemId });
  expect(sending).toMatchObject({ outcome: 'sent', can: null });
  expect(kindsOf(sending)).toEqual(['noCheckpoint']);
});
