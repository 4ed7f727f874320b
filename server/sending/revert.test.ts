import { existsSync, renameSync, rmSync } from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { applyMerge } from '@/server/checkpoints/apply-merge';
import { holdingFolder } from '@/server/copies/folder-lock';
import { backwards } from '@/server/testing/checkpoints';
import { writeFiles } from '@/server/testing/folders';
import { WORKER_SOURCE } from '@/server/testing/samples';
import {
  approvedProblem,
  asShown,
  BUILDS,
  FIXED_WORKER,
  readIn,
  readyToSend,
  revertAndWait,
  sendAndWait,
  sendAround,
} from '@/server/testing/sending';
import { allTables } from '@/server/testing/tables';
import { requireSending } from './batch';
import { pruneOldCheckpoints } from './housekeeping';
import { factsOf } from './local-facts';
import { recordMerge } from './record-merge';

const sendingId = 1;

test('a revert takes back a run on all its problems, and can be undone', async () => {
  const { person, agent, project, store, problemId } = await readyToSend([BUILDS]);
  const other = await approvedProblem(person, 'Poll every second');
  const states = async () => (await person.problems.list()).map(({ state }) => state);
  writeFiles(project.root, { 'notes.txt': 'uncommitted work' });
  await sendAndWait(person, problemId, other);

  const { digest } = await agent.sending.previewRevert({ sendingId });
  await expect(agent.sending.revert({ sendingId, digest })).rejects.toThrow('Only the person');
  await revertAndWait(person, { sendingId });

  expect(readIn(project, 'src/worker.js')).toBe(WORKER_SOURCE);
  expect(readIn(project, 'notes.txt')).toBe('uncommitted work');
  expect(existsSync(path.join(project.root, 'src/outbox.js'))).toBe(false);
  expect(await states()).toEqual(['approved', 'approved']);
  expect((await person.problems.get({ problemId })).approval.sentAt).toBeNull();
  await expect(person.sending.revert({ sendingId, digest })).rejects.toThrow('already been');

  await revertAndWait(person, { sendingId: 2, undo: true });
  expect(readIn(project, 'src/worker.js')).toBe(FIXED_WORKER);
  expect(await states()).toEqual(['sent', 'sent']);
  expect(await revertAndWait(person, { sendingId })).toMatchObject({ state: 'done' });

  const before = allTables(project.ledgerFile);
  await store.rebuild();
  expect(allTables(project.ledgerFile)).toEqual(before);
});

test('undoing the revert of a failed run does not make it sent', async () => {
  const { person, project, problemId } = await readyToSend([{ ...BUILDS, fail: 'crash' }], {
    implement_in_place: true,
  });
  await sendAndWait(person, problemId);
  await revertAndWait(person, { sendingId });
  expect(readIn(project, 'src/worker.js')).toBe(WORKER_SOURCE);

  await revertAndWait(person, { sendingId, undo: true });
  expect(readIn(project, 'src/worker.js')).toBe(FIXED_WORKER);
  expect(await person.problems.get({ problemId })).toMatchObject({ state: 'approved' });
});

test('a later edit makes the preview stale, needs consent, and survives', async () => {
  const { person, project, problemId } = await readyToSend([BUILDS]);
  await sendAndWait(person, problemId);
  const { digest } = await person.sending.previewRevert({ sendingId });
  writeFiles(project.root, { 'src/worker.js': 'my own fix' });

  const stale = await person.jobs.wait(
    await person.sending.revert({ sendingId, digest, goOn: true }),
  );
  expect(stale.error.code).toBe('stale');
  expect((await revertAndWait(person, { sendingId })).error.code).toBe('refused');
  expect(await person.problems.get({ problemId })).toMatchObject({ state: 'sent' });

  await revertAndWait(person, { sendingId, goOn: true });
  expect(readIn(project, 'src/worker.js')).toBe('my own fix');
  expect(await person.sending.list({ problemId })).toMatchObject([
    {
      reverted: false,
      partlyReverted: true,
      restored: { reverted: ['src/outbox.js'], conflicts: ['src/worker.js'] },
    },
  ]);
  expect(await person.problems.get({ problemId })).toMatchObject({ state: 'sent' });

  writeFiles(project.root, { 'src/worker.js': FIXED_WORKER });
  await revertAndWait(person, { sendingId });
  expect(await person.problems.get({ problemId })).toMatchObject({ state: 'approved' });
  await revertAndWait(person, { sendingId, undo: true });
  expect(['src/worker.js', 'src/outbox.js'].map((file) => readIn(project, file))).toEqual(
    Object.values(BUILDS.writeFiles),
  );
});

test('a revert that can take nothing back does not count as one', async () => {
  const { person, project, problemId } = await readyToSend([
    { writeFiles: { 'src/worker.js': FIXED_WORKER }, answer: 'Done.' },
  ]);
  await sendAndWait(person, problemId);
  writeFiles(project.root, { 'src/worker.js': `${FIXED_WORKER.trim()} // mine\n` });
  await revertAndWait(person, { sendingId, goOn: true });

  expect(await person.problems.get({ problemId })).toMatchObject({ state: 'sent' });
  expect(await person.sending.list({ problemId })).toMatchObject([
    { reverted: false, can: 'revert' },
  ]);
});

test('what another revert has half done is not put down to the person', async () => {
  const { person, project, problemId } = await readyToSend([BUILDS]);
  await sendAndWait(person, problemId);
  const { digest, workdir } = await person.sending.previewRevert({ sendingId });
  const waiting = { signal: new AbortController().signal, onWait() {} };

  await holdingFolder(project, workdir, waiting, async () => {
    await person.sending.revert({ sendingId, digest });
    rmSync(path.join(project.root, 'src/outbox.js'));
    await expect(person.sending.revert({ sendingId, digest })).rejects.toThrow('already being');
  });
});

test('work that has been moved does not count as reverted, unless the person says so', async () => {
  const { person, project, problemId } = await readyToSend([BUILDS]);
  await sendAndWait(person, problemId);
  renameSync(path.join(project.root, 'src/outbox.js'), path.join(project.root, 'src/queue.js'));

  await expect(revertAndWait(person, { sendingId })).rejects.toThrow(
    '"src/outbox.js" is no longer there',
  );
  expect(readIn(project, 'src/worker.js')).toBe(FIXED_WORKER);
  await revertAndWait(person, { sendingId, goOn: true });
  expect(await person.problems.get({ problemId })).toMatchObject({ state: 'approved' });
});

test('reverting a second send leaves the problem sent while the first stands', async () => {
  const { person, primary, problemId } = await readyToSend([BUILDS]);
  await sendAndWait(person, problemId);
  primary.setRules([{ writeFiles: { 'more.js': 'more' }, answer: 'Done.' }]);
  await sendAndWait(person, problemId);

  await revertAndWait(person, { sendingId: 2 });
  expect(await person.problems.get({ problemId })).toMatchObject({
    state: 'sent',
    nextStep: 'accept',
  });
  expect((await person.sending.list({ problemId })).map(({ isCurrent }) => isCurrent)).toEqual([
    false,
    true,
  ]);
  await revertAndWait(person, { sendingId });
  expect(await person.problems.get({ problemId })).toMatchObject({
    state: 'approved',
    nextStep: 'send',
  });
});

test('in place, a revert takes only the files that the stream named or the person ticks', async () => {
  const bench = await readyToSend([], { implement_in_place: true });
  const { person, project, problemId } = bench;
  await sendAround(bench, BUILDS, () =>
    writeFiles(project.root, { 'my-draft.md': 'mine', 'by-shell.txt': 'its' }),
  );

  expect(await person.sending.previewRevert({ sendingId })).toMatchObject({
    named: ['src/outbox.js', 'src/worker.js'],
  });
  await revertAndWait(person, { sendingId });
  expect(readIn(project, 'src/worker.js')).toBe(WORKER_SOURCE);
  expect(readIn(project, 'my-draft.md')).toBe('mine');
  expect(await person.sending.list({ problemId })).toMatchObject([
    { reverted: false, partlyReverted: true },
  ]);

  await revertAndWait(person, { sendingId, paths: ['by-shell.txt'], restIsMine: true });
  expect(existsSync(path.join(project.root, 'by-shell.txt'))).toBe(false);
  expect(readIn(project, 'my-draft.md')).toBe('mine');
  expect(await person.problems.get({ problemId })).toMatchObject({ state: 'approved' });
});

test('of two runs on one file, the newest is to be reverted first', async () => {
  const { person, primary, project, problemId } = await readyToSend([BUILDS]);
  await sendAndWait(person, problemId);
  primary.setRules([{ writeFiles: { 'src/worker.js': 'second' }, answer: 'Done.' }]);
  const other = await approvedProblem(person, 'Poll every second');
  await sendAndWait(person, other);

  expect((await person.sending.previewRevert({ sendingId })).revertFirst).toEqual([
    { sendingId: 2, problemId: other },
  ]);
  await revertAndWait(person, { sendingId: 2 });
  await revertAndWait(person, { sendingId });
  expect(readIn(project, 'src/worker.js')).toBe(WORKER_SOURCE);
});

test.each([false, true])(
  'a revert whose journal outlived its process is recorded once (already recorded: %s)',
  async (recorded) => {
    const { person, project, store, problemId } = await readyToSend([BUILDS]);
    await sendAndWait(person, problemId);
    const sending = await store.read((db) => requireSending(db, sendingId));
    const { delivery } = await store.read((db) => factsOf(db, sending));
    const origin = { actor: 'user', authority: 'person', channel: 'web' };

    const dying = applyMerge(project, backwards(delivery), {
      digest: (await person.sending.previewRevert({ sendingId })).digest,
      label: JSON.stringify({ batch: sending.batch, undo: false, origin }),
      async record(result) {
        if (recorded) await recordMerge(store, result);
        throw new Error('The process ends here.');
      },
    });
    await expect(dying).rejects.toThrow('ends here');
    await pruneOldCheckpoints({ project, store }, 30);

    expect(await person.problems.get({ problemId })).toMatchObject({ state: 'approved' });
    expect(await store.read((db) => db.event.count({ where: { type: 'sending.reverted' } }))).toBe(
      1,
    );
    await revertAndWait(person, { sendingId, undo: true });
    expect(readIn(project, 'src/worker.js')).toBe(FIXED_WORKER);
  },
);

test('asking again for a revert that was cut short finishes it, and is no error', async () => {
  const { person, project, store, problemId } = await readyToSend([BUILDS]);
  await sendAndWait(person, problemId);
  const sending = await store.read((db) => requireSending(db, sendingId));
  const { delivery } = await store.read((db) => factsOf(db, sending));
  const origin = { actor: 'user', authority: 'person', channel: 'cli' };

  const dying = applyMerge(project, backwards(delivery), {
    digest: (await person.sending.previewRevert({ sendingId })).digest,
    label: JSON.stringify({ batch: sending.batch, undo: false, origin }),
    record: () => Promise.reject(new Error('The process ends here.')),
  });
  await expect(dying).rejects.toThrow('ends here');

  expect(await revertAndWait(person, { sendingId })).toMatchObject({ state: 'done' });
  expect(await person.problems.get({ problemId })).toMatchObject({ state: 'approved' });
});

test('old checkpoints are pruned, but not that of a sending still under way', async () => {
  const { person, project, store, problemId } = await readyToSend([BUILDS]);
  await sendAndWait(person, problemId);
  const byHand = await person.sending.copyBrief(await asShown(person, problemId));
  writeFiles(project.root, { 'late.txt': 'at last' });

  await pruneOldCheckpoints({ project, store }, 30);
  await expect(person.sending.previewRevert({ sendingId })).resolves.toBeDefined();

  vi.setSystemTime(Date.now() + 31 * 24 * 60 * 60 * 1000);
  onTestFinished(() => void vi.useRealTimers());
  await pruneOldCheckpoints({ project, store }, 30);

  await expect(person.sending.previewRevert({ sendingId })).rejects.toThrow('pruned');
  await person.jobs.wait(await person.sending.markSent(byHand));
  expect(await person.sending.diff(byHand)).toContain('+at last');
});
