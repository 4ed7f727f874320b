import { supervise } from '@/server/agents/supervise';
import { expect, test } from './support/product-test';
import { BUILT_CLI, type Sandbox } from './support/sandbox';

async function inRun(sandbox: Sandbox, onlyReads: boolean, ...args: string[]) {
  const kept = Object.entries(sandbox.env).map(([name, value]) => `${name}=${value}`);
  let said = '';
  const { exitCode } = await supervise(
    ['/usr/bin/env', '-i', ...kept, process.execPath, BUILT_CLI, ...args],
    {
      workdir: sandbox.root,
      onlyReads,
      timeoutMs: 60_000,
      signal: new AbortController().signal,
      input: '',
      onSpawn: async () => {},
      onStdout: (text) => (said += text),
      onStderr: (text) => (said += text),
    },
  );
  return exitCode === 0 ? 'done' : said;
}

async function onlyAnImplementerWrites(sandbox: Sandbox) {
  await sandbox.dlg('new', 'Cache');
  const refusal = expect.stringContaining('may only read');

  expect(await inRun(sandbox, true, 'note', '1', 'By a reviewer')).toEqual(refusal);
  expect(await inRun(sandbox, true, 'new', 'Another')).toEqual(refusal);
  expect(await inRun(sandbox, true, 'log', 'create', 'work', '--scope', 'Cache')).toEqual(refusal);
  expect(await inRun(sandbox, true, 'show', '1')).toBe('done');
  expect(await inRun(sandbox, false, 'note', '1', 'By an implementer')).toBe('done');
}

test('a read-only run reads the ledger and cannot write to it', async ({ sandbox }) => {
  await sandbox.dlg('init');
  await onlyAnImplementerWrites(sandbox);
});

test('nor through a server', async ({ sandbox, server }) => {
  await onlyAnImplementerWrites(sandbox);

  expect(await server.anyone.problems.list.query({})).toHaveLength(1);
});
