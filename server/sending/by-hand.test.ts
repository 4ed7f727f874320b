import { join } from 'shlex';
import { expect, test } from 'vitest';
import { writeFiles } from '@/server/testing/folders';
import { testLedger } from '@/server/testing/ledger';
import { WORKER_SOURCE } from '@/server/testing/samples';
import {
  approvedProblem,
  asShown,
  BUILDS,
  FIXED_WORKER,
  git,
  readIn,
  readyToSend,
  revertAndWait,
  sendAndWait,
} from '@/server/testing/sending';

test('with no CLI and no git, a copied brief outlasts a restart and gets diff, checks and revert', async () => {
  const checks = [join([process.execPath, '-e', 'console.log("fine")'])];
  const first = await testLedger({ checks });
  const { project } = first;
  const problemId = await approvedProblem(first.person);
  const shown = await asShown(first.person, problemId);
  await expect(first.person.sending.send(shown)).rejects.toThrow('No primary agent');

  const { sendingId, text } = await first.person.sending.copyBrief(shown);
  expect(text).toBe((await first.person.decisions.brief({ approvalId: 1 })).brief);
  await first.close();

  const { person, jobs } = await testLedger({}, project);
  await jobs.recover();
  expect(await person.problems.get({ problemId })).toMatchObject({
    state: 'sending',
    nextStep: 'finishByHand',
  });
  expect(await person.sending.text({ sendingId })).toBe(text);

  writeFiles(project.root, { 'src/worker.js': FIXED_WORKER });
  await person.jobs.wait(await person.sending.markSent({ sendingId }));
  await expect(person.sending.markSent({ sendingId })).rejects.toThrow('already been sent');

  expect(await person.problems.get({ problemId })).toMatchObject({ state: 'sent' });
  expect(await person.sending.list({ problemId })).toMatchObject([
    { byHand: true, branch: null, checks: [{ output: 'fine\n' }], warnings: [{ kind: 'inPlace' }] },
  ]);
  expect(await person.sending.diff({ sendingId })).toContain(`+${FIXED_WORKER}`);

  await expect(revertAndWait(person, { sendingId })).rejects.toThrow('nothing says which changes');
  await revertAndWait(person, { sendingId, paths: ['src/worker.js'] });
  expect(readIn(project, 'src/worker.js')).toBe(WORKER_SOURCE);
});

test('it keeps other writers out of the folder until it is abandoned', async () => {
  const { person, project, problemId } = await readyToSend([BUILDS]);
  await sendAndWait(person, problemId);
  const other = await approvedProblem(person, 'By hand');
  const { sendingId } = await person.sending.copyBrief(await asShown(person, other));

  const held = `Problem #${other} is being implemented by hand`;
  const shown = await asShown(person, problemId);
  await expect(person.sending.send(shown)).rejects.toThrow(held);
  await expect(person.sending.copyBrief(shown)).rejects.toThrow(held);
  await expect(revertAndWait(person, { sendingId: 1 })).rejects.toThrow(held);

  writeFiles(project.root, { 'half.txt': 'done' });
  await person.jobs.wait(await person.sending.abandon({ sendingId }));
  expect(await person.problems.get({ problemId: other })).toMatchObject({ state: 'approved' });
  expect(await person.sending.list({ problemId: other })).toMatchObject([
    { outcome: 'cancelled', can: 'revert', changes: { files: [{ path: 'half.txt' }] } },
  ]);
  expect(await sendAndWait(person, problemId)).toMatchObject({ state: 'done' });
});

test('a commit made meanwhile is pointed out, and a revert leaves it', async () => {
  const { person, project, problemId } = await readyToSend([]);
  const { sendingId } = await person.sending.copyBrief(await asShown(person, problemId));
  writeFiles(project.root, { 'src/worker.js': FIXED_WORKER });
  git(project, 'commit', '-am', 'Fix');
  await person.jobs.wait(await person.sending.markSent({ sendingId }));

  expect(await person.sending.list({ problemId })).toMatchObject([
    { warnings: [{ kind: 'headMoved' }, { kind: 'inPlace' }] },
  ]);
  const target = { sendingId, paths: ['src/worker.js'] };
  await expect(revertAndWait(person, target)).rejects.toThrow(
    'the commit or the branch has changed',
  );
  expect(await revertAndWait(person, { ...target, goOn: true })).toMatchObject({ state: 'done' });
  expect(git(project, 'log', '-1', '--format=%s')).toBe('Fix');
});

test('a revert of some files leaves it sent, until the rest is taken or is said to be the person’s', async () => {
  const { person, project, problemId } = await readyToSend([]);
  const { sendingId } = await person.sending.copyBrief(await asShown(person, problemId));
  writeFiles(project.root, { ...BUILDS.writeFiles, 'mine.md': 'mine' });
  await person.jobs.wait(await person.sending.markSent({ sendingId }));

  await expect(revertAndWait(person, { sendingId, paths: [], restIsMine: true })).rejects.toThrow(
    'Nothing was reverted',
  );
  for (const file of Object.keys(BUILDS.writeFiles)) {
    await revertAndWait(person, { sendingId, paths: [file] });
    expect(await person.problems.get({ problemId })).toMatchObject({ state: 'sent' });
  }
  await revertAndWait(person, { sendingId, restIsMine: true });
  expect(await person.problems.get({ problemId })).toMatchObject({ state: 'approved' });
  expect(readIn(project, 'mine.md')).toBe('mine');

  await revertAndWait(person, { sendingId, undo: true });
  expect(readIn(project, 'src/worker.js')).toBe(FIXED_WORKER);
});
