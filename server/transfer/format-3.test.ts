import { expect, test } from 'vitest';
import { readBundle } from '@/server/bundles/read';
import { replayBundle } from '@/server/bundles/replay';
import { withScratchLedger } from '@/server/scratch-ledger';
import { testLedger } from '@/server/testing/ledger';
import { projectOfFormat, storedFile } from '@/server/testing/stored';
import { verifyLedger } from '@/server/verify/verify';

/** One reply was withdrawn. The other was moved from bob to ada, and one of its passages placed. */
async function expectWhole({ person, project, store }) {
  expect((await verifyLedger({ project, store })).fault).toBeNull();

  expect(await person.problems.get({ problemId: 1 })).toMatchObject({
    state: 'approved',
    replies: [{ reviewer: 'ada' }],
    board: [
      { key: 'K1', status: 'agreed' },
      { key: 'K2', disagreements: [{ reviewer: 'ada', resolution: 'accept' }] },
    ],
    unclear: [{ text: 'The migration empties the table before it copies it.' }],
  });
}

test('a ledger of format 3 opens whole, and rebuilds', async () => {
  const ledger = await testLedger({}, projectOfFormat(3));

  await expectWhole(ledger);
  await ledger.store.rebuild();
  await expectWhole(ledger);
});

test('its export imports whole', async () => {
  const ledger = await testLedger();
  await ledger.person.data.import({ file: storedFile(3, 'export.jsonl') });
  await expectWhole(ledger);
});

test('its bundle replays', async () => {
  const bundle = await readBundle(storedFile(3, 'bundle.json'));
  const replayed = await withScratchLedger(({ store }) => replayBundle(store, bundle));

  expect(replayed.state.problem).toBe('approved');
});
