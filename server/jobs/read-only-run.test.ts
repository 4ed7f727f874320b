import { expect, test, vi } from 'vitest';
import { tempFolder } from '@/server/testing/folders';
import { scriptedTeam, testLedger } from '@/server/testing/ledger';
import { SAMPLE_PROBLEM, sampleAnalysis } from '@/server/testing/samples';
import { watchingFiles } from './read-only-run';
import type { RunOrder } from './types';

vi.mock(import('@/server/checkpoints/limits'), async (original) => {
  const limits = await original();
  const checkpointLimits = { ...limits.checkpointLimits, fingerprintPaths: 2 };
  return { ...limits, checkpointLimits } as typeof limits;
});

async function changesIn(files: Record<string, string>) {
  const order = await watchingFiles({ agent: { workdir: tempFolder(files) } } as RunOrder);
  return order.findChangedFiles?.();
}

test('a folder that is too large to compare does not pass for unchanged', async () => {
  expect(await changesIn({ a: '' })).toEqual([]);
  await expect(changesIn({ a: '', b: '', c: '', d: '' })).rejects.toThrow('over 2 paths');
});

test('a run whose files could not be compared says so, and its answer counts', async () => {
  const { settings } = scriptedTeam([{ answer: sampleAnalysis() }]);
  const { person } = await testLedger({
    ...settings,
    workdir: tempFolder({ a: '', b: '', c: '' }),
  });
  const started = await person.primary.analyse(await person.problems.create(SAMPLE_PROBLEM));

  expect(await person.jobs.wait(started)).toMatchObject({
    state: 'done',
    runs: [
      { notices: [expect.stringMatching(/^Could not check whether it changed.*over 2 paths/)] },
    ],
  });
});
