import { randomUUID } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { chitExport } from './support/chit-export';
import { expect, test } from './support/product-test';
import { hasTerminal, inTerminal } from './support/terminal';
import { holdWriteLock } from './support/write-lock';

const CTRL_C = '\x03';
const WAITING = 'Waiting for another write to the ledger';

function fleetExport(sandbox, entries) {
  const file = path.join(sandbox.folder, 'fleet.jsonl');
  writeFileSync(file, chitExport(entries));
  return file;
}

async function progressOf(server, workId, isWanted) {
  let progress;
  const look = async () => (progress = await server.anyone.longWork.progress.query({ workId }));
  await expect
    .poll(look, { interval: 10, timeout: 120_000 })
    .toSatisfy((each) => each && isWanted(each));
  return progress;
}

test('reads are answered in the midst of an import, which can be stopped there', async ({
  sandbox,
  server,
}) => {
  await server.person.problems.create.mutate({ title: 'Which queue?' });
  const workId = randomUUID();
  const importing = server.person.data.import
    .mutate({ file: fleetExport(sandbox, 50_000), workId })
    .catch((error) => error);

  const isAdding = ({ doing }) => doing === 'Adding the entries';
  const before = await progressOf(server, workId, isAdding);
  expect((await fetch(`${server.url}/api/about`)).ok).toBe(true);
  expect(await server.anyone.problems.get.query({ problemId: 1 })).toMatchObject({ id: 1 });
  const noting = server.person.problems.addNote.mutate({ problemId: 1, body: 'Meanwhile' });
  await progressOf(server, workId, (later) => isAdding(later) && later.done > before.done);

  expect(await server.anyone.longWork.stop.mutate({ workId })).toBe(true);
  expect((await importing).data.ledger.code).toBe('stopped');
  expect(await noting).toEqual({ noteId: 1 });
  expect((await sandbox.dlg('log', 'list')).stdout).not.toContain('fleet');
  expect(await server.anyone.longWork.progress.query({ workId })).toBeNull();
});

test('a server that is told to end stops its import, and says so', async ({ sandbox, server }) => {
  const workId = randomUUID();
  const importing = server.person.data.import
    .mutate({ file: fleetExport(sandbox, 50_000), workId })
    .catch((error) => error);
  await progressOf(server, workId, ({ doing }) => doing === 'Adding the entries');

  expect(await server.stop()).toBe(0);
  expect((await importing).message).toBe('The import was stopped. The ledger is as it was.');
});

for (const [where, DLG_NO_SERVER] of [
  ['in the server', '0'],
  ['in the command', '1'],
]) {
  test.skipIf(!hasTerminal)(
    `a terminal shows an import ${where}, and Ctrl-C stops it`,
    async ({ sandbox, server }) => {
      const args = ['import', fleetExport(sandbox, 20), '--yes'];
      const env = { DLG_KEY: server.key, DLG_NO_SERVER };

      const release = holdWriteLock(sandbox);
      const terminal = inTerminal(sandbox, args, env);
      await terminal.type(`${WAITING}… (Ctrl-C stops it)`, CTRL_C);
      const { exitCode, screen } = await terminal.ended();
      release();
      expect(exitCode).toBe(1);
      expect(screen).toContain('The import was stopped. The ledger is as it was.');

      const again = await sandbox.dlgWith({ env }, ...args, '--json');
      expect(JSON.parse(again.stdout).workLog).toMatchObject({ added: 20 });
      expect(again.stderr).toBe('');
    },
  );
}

test.skipIf(!hasTerminal)('Ctrl-C stops a rebuild and a redaction', async ({ sandbox, server }) => {
  await server.person.problems.create.mutate({ title: 'The password is hunter2hunter2' });
  const release = holdWriteLock(sandbox);

  for (const [args, outcome] of [
    [['rebuild'], 'The rebuild was stopped. The ledger is as it was.'],
    [['redact', '--text', 'hunter2hunter2', '--yes'], 'stopped before it removed anything'],
  ]) {
    const terminal = inTerminal(sandbox, args, { DLG_KEY: server.key });
    await terminal.type(WAITING, CTRL_C);
    expect((await terminal.ended()).screen).toContain(outcome);
  }
  release();
  expect((await sandbox.dlg('verify')).exitCode).toBe(0);
  expect(JSON.stringify(await server.anyone.problems.list.query())).toContain('hunter2hunter2');
});
