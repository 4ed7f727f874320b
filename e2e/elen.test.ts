import { decisiontrailStore } from '@/server/testing/decisiontrail';
import { setUpCli } from './support/cli';
import { expect, test } from './support/product-test';

function mcpCalls(...calls: [name: string, args?: object][]) {
  const messages = [
    { method: 'tools/list' },
    ...calls.map(([name, args]) => ({ method: 'tools/call', params: { name, arguments: args } })),
  ];
  return messages.map((each, id) => JSON.stringify({ jsonrpc: '2.0', id, ...each })).join('\n');
}

function answersIn(stdout: string) {
  const answers = stdout.split('\n').map((line) => JSON.parse(line));
  return answers.sort((a, b) => a.id - b.id);
}

test('writers that start at once, with no ledger anywhere, lose nothing', async ({ sandbox }) => {
  const commit = (text: string): [string, object] => ['elen_commit', { text }];
  const fromCli = ['a', 'b', 'c', 'd'].map((text) =>
    sandbox.dlg('elen_commit', JSON.stringify({ text })),
  );
  const fromMcp = ['x', 'y'].map((name) => {
    const calls = Array.from({ length: 10 }, (_, index) => commit(`${name}${index}`));
    return sandbox.dlgWith({ input: mcpCalls(...calls) }, 'mcp', '--tools', 'elen');
  });
  for (const result of await Promise.all([...fromCli, ...fromMcp])) {
    expect(result).toMatchObject({ exitCode: 0, stderr: '' });
  }

  const { records } = JSON.parse((await sandbox.dlg('records', '--json')).stdout);
  expect(new Set(records.map(({ text }) => text)).size).toBe(24);
  expect(records.map(({ id }) => Number(id.slice(2))).sort((a, b) => a - b)).toEqual(
    Array.from({ length: 24 }, (_, index) => index + 1),
  );

  const rivals = ['p', 'q', 'r'].map((text) =>
    sandbox.dlg('elen_supersede', JSON.stringify({ id: 'd-1', text })),
  );
  expect((await Promise.all(rivals)).map(({ exitCode }) => exitCode).sort()).toEqual([0, 1, 1]);
  expect(sandbox.git('status', '--porcelain', '--ignored')).toBe('');
});

test('a decisiontrail user moves over, and finds its exit codes and errors', async ({
  sandbox,
}) => {
  sandbox.write({ 'decisions.json': decisiontrailStore([{ text: 'Keep carts in Postgres' }]) });
  expect((await sandbox.dlg('import', 'decisions.json')).stdout).toContain('Records: 1 new');

  const status = await sandbox.dlgWith({ env: { DECISIONTRAIL_AGENT: 'codex' } }, 'elen_status');
  expect(JSON.parse(status.stdout)).toEqual({
    agent: 'codex',
    project: 'local',
    database_path: expect.stringContaining(sandbox.home),
    counts: { total: 1, active: 1, superseded: 0, validated: 0 },
  });

  expect(await sandbox.dlg('elen_expand', '{"id":"d-9"}')).toMatchObject({
    exitCode: 1,
    stdout: '',
    stderr: expect.stringContaining('d-9'),
  });
  for (const args of [['elen_commit'], ['elen_commit', '{'], ['elen_incoming']]) {
    expect(await sandbox.dlg(...args)).toMatchObject({ exitCode: 2, stdout: '' });
  }

  const input = mcpCalls(
    ['elen_suggest', { query: 'carts' }],
    ['elen_suggest', { query: 'carts', limit: 0 }],
    ['elen_incoming'],
    ['elen_expand', { id: 'd-9' }],
  );
  const served = await sandbox.dlgWith({ input }, 'mcp', '--tools', 'elen');
  const [listing, found, ...failures] = answersIn(served.stdout);
  expect(listing.result.tools).toHaveLength(10);
  expect(JSON.parse(found.result.content[0].text)).toMatchObject([{ id: 'd-1' }]);
  expect(failures).toMatchObject([
    { error: { code: -32602 } },
    { error: { code: -32601 } },
    { result: { isError: true } },
  ]);
  expect((await sandbox.dlgWith({ input: mcpCalls() }, 'mcp')).stdout).not.toContain('elen_');
});

test('in a project the tools write testimony, which the person can take up', async ({
  sandbox,
}) => {
  const { anyone, person } = await setUpCli(sandbox);
  await person('elen_commit', '{"text":"Cache the catalogue","domain":"web"}');
  expect(await anyone('records')).toBe('d-1\tactive\tagent’s testimony\tweb\tCache the catalogue');

  expect((await sandbox.dlg('revisit', 'd-1')).exitCode).toBe(1);
  expect(await person('revisit', 'd-1')).toContain('problem 1 revisits d-1');
  expect(await person('defer', '1', '--why', 'Later', '--until', '1 March 2099')).toBe(
    '#1 deferred until 2099-03-01',
  );
  expect(await anyone('show', '1')).toContain(
    'Domain: web\nRevisits d-1\nComes back on 2099-03-01',
  );
});
