import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { Database } from '@/server/store/sqlite/database';
import { expect, test } from './support/product-test';

test('dlg search and dlg new show decisions, whose they are, and what stands now', async ({
  sandbox,
  server,
}) => {
  await server.anyone.records.commit.mutate({ text: 'Keep the cart\u001b[2J in a cookie' });
  await server.person.records.supersede.mutate({ id: 'd-1', text: 'Keep baskets in Redis' });

  expect((await sandbox.dlg('search', 'carts', '-cookie')).stdout).toMatch(
    /^d-1 {2}\[an agent’s testimony, superseded\] Keep the cart in a cookie\n {4}now: d-2 \[the developer’s decision\] Keep baskets in Redis\n$/,
  );
  expect(JSON.parse((await sandbox.dlg('search', 'carts', '--json')).stdout)).toMatchObject({
    hits: [{ id: 'd-1', current: { text: 'Keep baskets in Redis' }, project: { name: 'shop' } }],
  });
  expect(await sandbox.dlg('search', '"(')).toMatchObject({
    exitCode: 0,
    stderr: 'Nothing found.',
  });

  expect(await sandbox.dlg('new', 'Guests lose their carts')).toMatchObject({
    stdout: 'problem 1',
    stderr: 'Related decisions:\n  d-2 [the developer’s decision] Keep baskets in Redis',
  });
});

test('--all searches the other ledgers, changes none, and names those that it could not', async ({
  sandbox,
}) => {
  async function projectNamed(name: string) {
    const cwd = path.join(sandbox.folder, name);
    mkdirSync(cwd);
    await sandbox.dlgWith({ cwd }, 'init');
    if (name === 'blog') await sandbox.dlgWith({ cwd }, 'new', 'Cache the pages?');
    return path.join(cwd, '.decision-ledger', 'ledger.sqlite');
  }
  const [blog, old, broken, gone] = await Promise.all(
    ['blog', 'old', 'broken', 'gone'].map(projectNamed),
  );
  new Database(old).exec('PRAGMA user_version = 1').close();
  writeFileSync(broken, 'not a database'.repeat(100));
  rmSync(gone);
  await sandbox.dlgWith({ cwd: sandbox.home }, 'elen_commit', '{"text": "Cache builds"}');
  const outside = await sandbox.dlgWith({ cwd: sandbox.home }, 'search', 'caches');
  expect(outside.stdout).toContain('Cache builds');

  const contents = () =>
    [blog, old, broken, gone]
      .map((file) => path.dirname(file))
      .map((folder) =>
        readdirSync(folder).map((name) => readFileSync(path.join(folder, name), 'hex')),
      );
  const before = contents();
  const { hits, skipped } = JSON.parse(
    (await sandbox.dlg('search', 'caches', '--all', '--json')).stdout,
  );

  expect(hits.map(({ id, project }) => `${project.name} ${id}`)).toEqual([
    'blog p-1',
    'memory d-1',
  ]);
  expect(skipped).toMatchObject([
    { name: 'broken', reason: expect.stringContaining('damaged') },
    { name: 'gone', reason: expect.stringContaining('no longer there') },
    { name: 'old', reason: expect.stringContaining('earlier version') },
  ]);
  expect(contents()).toEqual(before);
  expect(readdirSync(sandbox.root)).not.toContain('.decision-ledger');
});

test('an agent searches and reads decisions over MCP', async ({ sandbox, server }) => {
  await server.anyone.records.commit.mutate({ text: 'Keep carts small', evidence: ['4 kB limit'] });
  await server.anyone.code.govern.mutate({ id: 'd-1', add: ['src'] });
  const calls = [
    { name: 'dlg_search', arguments: { query: 'cart' } },
    { name: 'dlg_decision', arguments: { id: 'd-1' } },
    { name: 'dlg_why', arguments: { path: 'src/cart.js:3' } },
  ].map(
    (params, id) => `${JSON.stringify({ jsonrpc: '2.0', id, method: 'tools/call', params })}\n`,
  );

  const { stdout } = await sandbox.dlgWith({ input: calls.join('') }, 'mcp');
  const answers = stdout
    .split('\n')
    .map((line) => JSON.parse(JSON.parse(line).result.content[0].text));
  expect(answers).toMatchObject([
    { hits: [{ id: 'd-1', standing: 'an agent’s testimony', text: 'Keep carts small' }] },
    { id: 'd-1', evidence: [{ quote: '4 kB limit' }] },
    { decisions: [{ id: 'd-1', standing: 'an agent’s testimony', governs: 'assigned src' }] },
  ]);
});
