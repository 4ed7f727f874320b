import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Sandbox } from '@/e2e/support/sandbox';
import { TestServer } from '@/e2e/support/server';
import { chitExport } from '@/e2e/support/chit-export';
import { holdWriteLock } from '@/e2e/support/write-lock';
import { seededSandbox } from './support/ledgers';
import { report } from './support/report';

const AT_MOST_MS = 250;
const PAUSE_MS = 20;
const WRITE_EVERY_MS = 500;
const TIDYING_MS = 1500;
const LOCKED_MS = 2000;
const SECRET = 'hunter2-is-the-password';

interface Served {
  sandbox: Sandbox;
  server: TestServer;
}

const all: Served[] = [];

async function served(sandbox = new Sandbox()): Promise<Served> {
  const server = new TestServer(sandbox);
  all.push({ sandbox, server });
  await server.start();
  sandbox.env.DLG_KEY = server.key;

  await server.person.problems.create.mutate({ title: 'Which queue?' });
  await Promise.all(readsOf(server).map((read) => read()));
  return { sandbox, server };
}

function readsOf(server: TestServer): (() => Promise<unknown>)[] {
  return [
    async () => (await fetch(`${server.url}/api/about`)).text(),
    () => server.anyone.problems.get.query({ problemId: 1 }),
  ];
}

/** Asks again and again, until a moment after `work`, when the server tidies up. */
async function measure(
  name: string,
  { server }: Served,
  work: () => Promise<unknown>,
): Promise<void> {
  let isOver = false;
  const longestWait = async (read: () => Promise<unknown>): Promise<number> => {
    let longest = 0;
    while (!isOver) {
      const start = performance.now();
      // A server that stands still for seconds drops the connections that were kept open.
      await read().catch(read);
      longest = Math.max(longest, performance.now() - start);
      await sleep(PAUSE_MS);
    }
    return longest;
  };

  // Writes wait their turn, and must not make reads wait with them.
  const keepWriting = async (): Promise<number> => {
    const note = { problemId: 1, body: 'Meanwhile' };
    // On a slow machine, one may give up behind another process's long write.
    for (; !isOver; await sleep(WRITE_EVERY_MS))
      await server.anyone.problems.addNote.mutate(note).catch(() => undefined);
    return 0;
  };

  const waits = Promise.all([...readsOf(server).map(longestWait), keepWriting()]);
  const start = performance.now();
  try {
    await work();
    report(name, (performance.now() - start) / 1000, 's');
    await sleep(TIDYING_MS);
  } finally {
    isOver = true;
    await waits;
  }

  const [about = NaN, page = NaN] = await waits;
  report('  longest wait of GET /api/about', about, 'ms', AT_MOST_MS);
  report('  longest wait of a problem’s page', page, 'ms', AT_MOST_MS);
}

function measureCommand(name: string, where: Served, ...args: string[]): Promise<void> {
  return measure(name, where, async () => {
    const { exitCode, stderr } = await where.sandbox.dlg(...args);
    if (exitCode !== 0) throw new Error(`dlg ${args.join(' ')} failed:\n${stderr}`);
  });
}

async function intoNewLedger(name: string, ...args: string[]): Promise<void> {
  const target = await served();
  await measureCommand(name, target, ...args, '--yes');
  await target.server.stop();
}

try {
  const source = await served(await seededSandbox('small'));
  const { sandbox, server } = source;
  const at = (name: string): string => path.join(sandbox.folder, name);

  for (const format of ['log', 'dlg']) {
    await measure(`Download the export, format ${format}`, source, async () => {
      const headers = { 'X-Ledger': '1' };
      const response = await fetch(`${server.url}/data/export?format=${format}`, { headers });
      if (!response.ok) throw new Error(await response.text());
      await writeFile(at(format), response.body as AsyncIterable<Uint8Array>);
    });
    await intoNewLedger(`Import it`, 'import', at(format));
  }
  await writeFile(at('chit'), chitExport(5000));
  await intoNewLedger('Import a work log of 5,000 entries', 'import', at('chit'));

  await measureCommand('Export ADRs, by the command', source, 'adr', 'export', '--out', at('adr'));
  await measure('Export ADRs, as the workspace does', source, () =>
    server.person.adr.export.mutate({ folder: at('adr-again') }),
  );
  await intoNewLedger('Import them', 'import', at('adr'));

  await measureCommand('Verify', source, 'verify');
  await measureCommand('Rebuild', source, 'rebuild');
  await measureCommand('Bundle', source, 'bundle', '1', '--out', at('bundle.json'));

  const remote = ['--remote', at('remote.git'), '--name', 'bench', '--allow-secrets'];
  sandbox.git('init', '--bare', at('remote.git'));
  await measureCommand('First push', source, 'push', '--yes', ...remote);
  await intoNewLedger('Sync into a new ledger', 'sync', ...remote);

  await server.person.problems.addNote.mutate({ problemId: 1, body: SECRET });
  await measureCommand('Redact', source, 'redact', '--text', SECRET, '--yes');

  await measure('Another process holds the write lock', source, async () => {
    const release = holdWriteLock(sandbox);
    await sleep(LOCKED_MS);
    release();
  });
} finally {
  for (const { server, sandbox } of all) {
    await server.stop();
    sandbox.remove();
  }
}
