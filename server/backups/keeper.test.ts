import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { z } from 'zod';
import { defineEvent } from '@/server/store/event';
import { checkLedgerFile } from '@/server/store/health';
import { Store } from '@/server/store/store';
import { tempProject } from '@/server/testing/folders';
import { backupFolderOf, listBackups } from './catalogue';
import { eventsIn } from './condition';
import { BackupKeeper } from './keeper';

const PATIENCE = { timeout: 60_000 };

/** A store without projections, which takes any event. */
async function keptStore(project = tempProject()) {
  const store = await Store.open(project.ledgerFile, backupFolderOf(project), []);
  const onError = vi.fn();
  const keeper = new BackupKeeper(project, store, onError);

  return {
    project,
    store,
    keeper,
    onError,
    close: () => store.close().then(() => keeper.stop()),
    backups: () =>
      listBackups(project).map(({ reason, file }) => [reason, eventsIn(checkLedgerFile(file))]),
  };
}

function append(store: Store, type = 'test.happened') {
  return store.write({ actor: 'user', authority: 'person', channel: 'cli' }, (tx) =>
    tx.append(defineEvent(type, z.object({})), { stream: 'test', data: {}, texts: {} }),
  );
}

test("another connection's write, an approval and the close are each backed up", async () => {
  const { project, store, close, backups } = await keptStore();

  const other = await Store.open(project.ledgerFile, backupFolderOf(project), []);
  await append(other);
  await other.close();
  await expect.poll(backups, PATIENCE).toHaveLength(1);

  await append(store, 'problem.approved');
  await expect.poll(backups, PATIENCE).toHaveLength(2);

  await append(store);
  await close();
  expect(backups()).toEqual([
    ['shutdown', 3],
    ['approval', 2],
    ['change', 1],
  ]);
});

test('a ledger that has not changed is not backed up again', async () => {
  const first = await keptStore();
  await append(first.store);
  await first.close();

  const second = await keptStore(first.project);
  await second.close();
  expect(second.backups()).toHaveLength(1);
});

test('a ledger that is removed while open is saved to its last write', async () => {
  const { project, store, keeper, close, backups } = await keptStore();
  await append(store);
  await expect.poll(backups, PATIENCE).toHaveLength(1);

  await append(store);
  rmSync(project.ledgerFolder, { recursive: true });
  await append(store);
  await keeper.lost;

  await expect(close()).rejects.toThrow('removed or replaced while it was open');
  expect(backups()[0]).toEqual(['shutdown', 3]);
});

test('a backup that fails is reported, and stops nothing', async () => {
  const { project, store, onError, close } = await keptStore();
  mkdirSync(project.trustFolder, { recursive: true });
  writeFileSync(backupFolderOf(project), 'a file where the folder should be');

  await append(store, 'problem.approved');
  await close();
  expect(onError.mock.calls[0][0].message).toContain('could not be backed up');
});
