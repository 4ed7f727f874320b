import { cpSync } from 'node:fs';
import path from 'node:path';
import { THEIRS } from './support/adr';
import { expect, test } from './support/product-test';
import { BUILT_CLI } from './support/sandbox';

const root = path.resolve(import.meta.dirname, '..');
const fixture = (name) => path.join(root, 'server/transfer/fixtures', name);

/** From here on the sandbox runs a copy of the build from which Prisma's client is missing. */
function removePrisma(sandbox) {
  const dist = path.join(sandbox.folder, 'dist');
  const filter = (file) => !/^(prisma-|code-cache)/.test(path.basename(file));
  cpSync(path.dirname(BUILT_CLI), dist, { recursive: true, filter });
  sandbox.cli = path.join(dist, 'dlg.js');
}

test('start-up, folding and the quick commands do without Prisma', async ({
  sandbox,
  idleServer: server,
}) => {
  sandbox.commit(THEIRS);
  removePrisma(sandbox);

  await server.start();
  await server.person.data.import.mutate({ file: fixture('dlg-export.json') });
  await server.person.data.import.mutate({ file: fixture('chit-export.jsonl') });
  await server.stop();
  await server.start();
  expect((await fetch(server.url)).status).toBe(200);
  expect(await server.stop()).toBe(0);
  expect(server.output).not.toMatch(/prisma-/);

  sandbox.env.DLG_KEY = server.key;
  for (const line of [
    'note 1 Quick',
    'status 1',
    'search quick',
    'why README.md',
    'log create relay --scope retries',
    'log note --ledger relay -m Quick',
    'log show --ledger relay',
    'log tail --ledger relay',
    'import docs/adr',
    'verify',
    'rebuild',
  ]) {
    const { exitCode, stderr } = await sandbox.dlg(...line.split(' '));
    expect(exitCode, `dlg ${line}\n${stderr}`).toBe(0);
  }

  expect((await sandbox.dlg('new', 'Needs Prisma')).stderr).toMatch(/prisma-/);
});
