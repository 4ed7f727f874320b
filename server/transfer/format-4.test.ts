import { expect, test } from 'vitest';
import { readBundle } from '@/server/bundles/read';
import { replayBundle } from '@/server/bundles/replay';
import { withScratchLedger } from '@/server/scratch-ledger';
import { testLedger } from '@/server/testing/ledger';
import { projectOfFormat, storedFile } from '@/server/testing/stored';
import { verifyLedger } from '@/server/verify/verify';

/** The first work was reviewed, commented on, fixed and accepted. The second met a conflict. */
async function expectWhole({ person, project, store }) {
  expect((await verifyLedger({ project, store })).fault).toBeNull();

  expect((await person.problems.list()).map(({ state }) => state)).toEqual(['accepted', 'built']);
  expect(await person.sending.list({ problemId: 1 })).toMatchObject([
    { stands: true, findings: [{ key: 'N1', severity: 'major', status: 'fixed' }] },
    { stands: true, comments: [{ path: 'src/outbox.js', line: 1, body: 'Name it outbox' }] },
  ]);
  expect(await person.sending.list({ problemId: 2 })).toMatchObject([
    { outcome: 'kept', obstacles: [{ path: 'README.md' }] },
  ]);
}

test('a ledger of format 4 opens whole, and rebuilds', async () => {
  const ledger = await testLedger({}, projectOfFormat(4));

  await expectWhole(ledger);
  await ledger.store.rebuild();
  await expectWhole(ledger);
});

test('its export imports whole', async () => {
  const ledger = await testLedger();
  await ledger.person.data.import({ file: storedFile(4, 'export.jsonl') });
  await expectWhole(ledger);
});

test('its bundle replays', async () => {
  const bundle = await readBundle(storedFile(4, 'bundle.json'));
  const replayed = await withScratchLedger(({ store }) => replayBundle(store, bundle));

  expect(replayed.state.problem).toBe('accepted');
});
