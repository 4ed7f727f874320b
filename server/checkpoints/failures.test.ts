import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { execa } from 'execa';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { MEBIBYTE } from '@/server/limits';
import { sha256 } from '@/server/store/hashes';
import { useCheckpointWorker } from '@/server/testing/checkpoint-process';
import { backwards, commitAll, photograph, revert, run } from '@/server/testing/checkpoints';
import { tempFolder, tempProject, writeFiles } from '@/server/testing/folders';
import { resumeMerges, applyMerge } from './apply-merge';
import { takeCheckpoint } from './capture';
import { compareCheckpoints } from './compare';
import { planMerge } from './plan-merge';
import { pruneCheckpoints } from './prune';
import { storeOf } from './storage/layout';

const start = useCheckpointWorker();
afterEach(() => vi.restoreAllMocks());

/** To the child, the disk is full for any file of more than a mebibyte. */
async function withFullDisk(order) {
  return JSON.parse((await start(order, 'ulimit -f 1024')).stdout);
}

function killMidRevert(project, pair, nth) {
  const interrupt = { folder: project.root, nth, signal: 'SIGKILL' };
  return start({ project, revert: pair, interrupt });
}

test('a revert killed after any of its writes is finished, and can be undone', async () => {
  const project = tempProject({ a: 'a', 'gone/b': 'b', swap: 'file' });
  const { root } = project;
  commitAll(root);
  const original = photograph(root);
  const pair = await run(project, () => {
    for (const name of ['gone', 'swap']) fs.rmSync(path.join(root, name), { recursive: true });
    writeFiles(root, { a: 'agent', 'swap/c': 'c' });
  });
  const built = photograph(root);

  let kills = 0;
  while ((await killMidRevert(project, pair, kills + 1)).signal === 'SIGKILL') {
    kills++;
    await pruneCheckpoints(project, { keep: [pair.before, pair.after], olderThanDays: 0 });
    await expect(revert(project, pair, true)).rejects.toMatchObject({ code: 'busy' });

    const resumed = await resumeMerges(project);
    expect(resumed).toMatchObject([{ label: 'job-7', failed: [] }]);
    expect(photograph(root)).toEqual(original);
    expect(await resumeMerges(project)).toEqual([]);

    await revert(project, resumed[0].undo);
    expect(photograph(root)).toEqual(built);
  }
  expect(kills).toBeGreaterThanOrEqual(10);
  expect(photograph(root)).toEqual(original);
});

test('resuming against later edits takes it all back, and does not follow a new link to outside', async () => {
  const project = tempProject({ a: 'a', b: 'b', 'src/c': 'c' });
  const { root } = project;
  const pair = await run(project, () => {
    writeFiles(root, { a: '1', b: '2', 'src/c': '3', 'src/d': '4' });
  });
  await killMidRevert(project, pair, 1);

  const outside = tempFolder({ c: '3', d: '4' });
  const untouched = photograph(outside);
  writeFiles(root, { a: 'mine' });
  fs.rmSync(path.join(root, 'src'), { recursive: true });
  fs.symlinkSync(outside, path.join(root, 'src'));

  const [result] = await resumeMerges(project);
  expect(result.failed.map((failure) => failure.path)).toEqual(['a', 'src/c']);
  expect(fs.readFileSync(path.join(root, 'a'), 'utf8')).toBe('mine');
  expect(fs.readFileSync(path.join(root, 'b'), 'utf8')).toBe('2');
  expect(fs.readdirSync(root)).toEqual(['a', 'b', 'src']);
  expect(photograph(outside)).toEqual(untouched);
});

test('a result that could not be recorded is reported again', async () => {
  const project = tempProject({ a: 'a' });
  const move = backwards(await run(project, () => writeFiles(project.root, { a: '1' })));
  const { digest } = await planMerge(project, move);
  const failing = () => Promise.reject(new Error('The ledger is locked'));
  const attempt = applyMerge(project, move, { digest, label: 'j', record: failing });
  await expect(attempt).rejects.toThrow('The ledger is locked');

  const record = vi.fn();
  await resumeMerges(project, { record });
  expect(record.mock.calls).toMatchObject([[{ label: 'j', reverted: ['a'] }]]);
});

test.each([
  ['restoring', 'x'.repeat(2 * MEBIBYTE), 'small'],
  ['saving the rescue copy', 'small', 'x'.repeat(2 * MEBIBYTE)],
])('a full disk while %s changes nothing', async (_, old, agents) => {
  const project = tempProject({ a: 'a', big: old });
  const original = photograph(project.root);
  const pair = await run(project, () => writeFiles(project.root, { a: '1', big: agents, c: 'c' }));
  const built = photograph(project.root);

  expect((await withFullDisk({ project, revert: pair })).error).toContain('EFBIG');
  expect(photograph(project.root)).toEqual(built);
  expect(await resumeMerges(project)).toEqual([]);

  await revert(project, pair);
  expect(photograph(project.root)).toEqual(original);
});

test('a failed capture throws, and gives neither an older checkpoint nor a new one', async () => {
  const project = tempProject({ a: 'a' });
  const { id } = await takeCheckpoint(project, project.root);
  writeFiles(project.root, { big: 'x'.repeat(2 * MEBIBYTE) });

  expect((await withFullDisk({ project })).error).toMatch(/No checkpoint could be taken.*EFBIG/);
  expect(fs.readdirSync(storeOf(project).manifests)).toEqual([id]);
});

test('a file that cannot be replaced is reported, and the rest is reverted only when told to go on', async () => {
  const project = tempProject({ a: 'a', b: 'b' });
  const pair = await run(project, () => writeFiles(project.root, { a: '1', b: '2' }));
  const rename = fs.renameSync;
  vi.spyOn(fs, 'renameSync').mockImplementation((from, to) => {
    if (to === path.join(project.root, 'a')) throw new Error('EBUSY: resource busy');
    rename(from, to);
  });

  const failed = [{ path: 'a', reason: 'EBUSY: resource busy' }];
  const built = photograph(project.root);
  expect(await revert(project, pair)).toMatchObject({ reverted: [], failed });
  expect(photograph(project.root)).toEqual(built);

  expect(await revert(project, pair, true)).toMatchObject({ reverted: ['b'], failed });
  expect(fs.readdirSync(project.root)).toEqual(['a', 'b']);
});

test('a damaged copy stops the revert before anything is changed', async () => {
  const project = tempProject({ a: 'old' });
  const pair = await run(project, () => writeFiles(project.root, { a: 'new', b: 'b' }));
  const built = photograph(project.root);
  writeFiles(storeOf(project).blobs, { [sha256('old')]: 'odd' });

  await expect(revert(project, pair)).rejects.toThrow('The saved copy of "a" is damaged');
  expect(photograph(project.root)).toEqual(built);
});

test('pruning removes old checkpoints and only the content that nothing refers to', async () => {
  const project = tempProject({ a: 'first', shared: 'shared' });
  const { blobs, manifests } = storeOf(project);
  const old = await run(project, () => writeFiles(project.root, { a: 'second' }));
  const recent = await run(project, () => writeFiles(project.root, { a: 'third' }));
  const others = fs
    .readdirSync(manifests)
    .filter((id) => id !== recent.before && id !== recent.after);
  for (const id of others) fs.utimesSync(path.join(manifests, id), 0, 0);

  const { removed } = await pruneCheckpoints(project, { keep: [old.after], olderThanDays: 30 });
  expect(removed.sort()).toEqual(others.filter((id) => id !== old.after).sort());
  expect(fs.readdirSync(blobs)).toEqual(['second', 'third'].map(sha256).sort());
  await expect(revert(project, old)).rejects.toThrow('has been pruned');
  await expect(compareCheckpoints(project, old.before, old.after)).rejects.toMatchObject({
    code: 'not_found',
  });
  expect((await revert(project, recent)).reverted).toEqual(['a']);
});

test('pruning waits for a capture in another process', async () => {
  const project = tempProject({ a: 'a', b: 'b', c: 'c' });
  const { blobs } = storeOf(project);
  const capture = start({ project, interrupt: { folder: blobs, nth: 2, signal: 'SIGSTOP' } });
  onTestFinished(() => void capture.kill('SIGKILL'));
  await once(capture.stderr, 'data');
  const state = () => execa('ps', ['-o', 'state=', '-p', String(capture.pid)]);
  await vi.waitUntil(async () => (await state()).stdout.startsWith('T'), { timeout: 60_000 });

  const pruning = pruneCheckpoints(project, { keep: [], olderThanDays: 1 });
  await state();
  capture.kill('SIGCONT');

  expect(await pruning).toEqual({ removed: [], freedBytes: 0 });
  expect(JSON.parse((await capture).stdout)).toHaveProperty('id');
  expect(fs.readdirSync(blobs)).toEqual(['a', 'b', 'c'].map(sha256).sort());
});
