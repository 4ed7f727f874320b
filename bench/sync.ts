import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { Sandbox } from '@/e2e/support/sandbox';
import { TestServer } from '@/e2e/support/server';
import { median, report } from './support/report';
import { chitExport } from '@/e2e/support/chit-export';

const ENTRIES = 10_000;
const NEW_EVENTS = 10;
const REPEATS = 3;

interface Clone {
  sandbox: Sandbox;
  server: TestServer;
}

const [laptop, desktop] = [newClone(), newClone()];
const remote = path.join(laptop.sandbox.folder, 'remote.git');

function newClone(): Clone {
  const sandbox = new Sandbox();
  return { sandbox, server: new TestServer(sandbox) };
}

/** All in one work log, so that every merge meets the longest stream. */
async function writeNew({ server }: Clone): Promise<void> {
  await server.start();
  for (let n = 0; n < NEW_EVENTS; n += 1) {
    await server.anyone.logs.set.mutate({ key: `task-${n}`, values: { status: 'open' } });
  }
  await server.stop();
}

/** The whole command, from its start, with no server running. */
async function timeSync({ sandbox, server }: Clone, expected: object): Promise<number> {
  const args = ['sync', '--yes', '--json', '--remote', remote, '--name', 'bench'];
  const start = performance.now();
  const { stdout, stderr } = await sandbox.dlgWith({ env: { DLG_KEY: server.key } }, ...args);
  const seconds = (performance.now() - start) / 1000;

  const outcome = JSON.parse(String(stdout) || '{}') as object;
  if (JSON.stringify({ ...outcome, ...expected }) === JSON.stringify(outcome)) return seconds;
  throw new Error(`The sync did not do what was expected:\n${String(stdout)}\n${String(stderr)}`);
}

try {
  laptop.sandbox.git('init', '--bare', remote);
  const file = path.join(laptop.sandbox.folder, 'fleet.jsonl');
  writeFileSync(file, chitExport(ENTRIES));

  await Promise.all([laptop.server.start(), desktop.server.start()]);
  await laptop.server.person.data.import.mutate({ file });
  await Promise.all([laptop.server.stop(), desktop.server.stop()]);

  const size = `${ENTRIES.toLocaleString('en-GB')} entries`;
  report(`First push, ${size}`, await timeSync(laptop, { sent: ENTRIES }), 's');
  report(`Sync into a fresh clone, ${size}`, await timeSync(desktop, { received: ENTRIES }), 's');

  const figures = { sending: [] as number[], both: [] as number[], receiving: [] as number[] };
  for (let repeat = 0; repeat < REPEATS; repeat += 1) {
    await Promise.all([writeNew(laptop), writeNew(desktop)]);
    figures.sending.push(await timeSync(laptop, { sent: NEW_EVENTS, received: 0 }));
    figures.both.push(await timeSync(desktop, { sent: NEW_EVENTS, received: NEW_EVENTS }));
    figures.receiving.push(await timeSync(laptop, { sent: 0, received: NEW_EVENTS }));
  }
  report(`Sync, 10 new events out, ${size}`, median(figures.sending), 's', 2);
  report(`Sync, 10 new events in, ${size}`, median(figures.receiving), 's', 2);
  report(`Sync, 10 each way at once, ${size}`, median(figures.both), 's', 2);
} finally {
  for (const { server, sandbox } of [laptop, desktop]) {
    await server.stop();
    sandbox.remove();
  }
}
