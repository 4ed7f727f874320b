import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { Sandbox } from '@/e2e/support/sandbox';
import { TestServer } from '@/e2e/support/server';
import { median, report } from './support/report';
import { timeCommand } from './support/timing';
import { chitExport } from '@/e2e/support/chit-export';

const SIZES = { short: 100, long: 10_000 };
const REPEATS = 15;

type Size = keyof typeof SIZES;

async function fill(sandbox: Sandbox, entries: number): Promise<number> {
  const server = new TestServer(sandbox);
  await server.start();
  await server.stop();

  const file = path.join(sandbox.folder, 'fleet.jsonl');
  writeFileSync(file, chitExport(entries));
  return timeCommand(sandbox, ['import', file, '--yes'], { DLG_KEY: server.key });
}

/** The two ledgers take turns, so that a busy moment weighs on both. */
async function compare(name: string, run: (size: Size) => number | Promise<number>): Promise<void> {
  const times = { short: [] as number[], long: [] as number[] };
  for (let repeat = 0; repeat < REPEATS; repeat += 1) {
    for (const size of ['short', 'long'] as const) times[size].push(await run(size));
  }

  report(`${name} at 100 entries`, median(times.short), 'ms');
  report(`${name} at 10,000`, median(times.long), 'ms');
  report('The second against the first', median(times.long) / median(times.short), '×', 1.2);
}

const sandboxes = { short: new Sandbox(), long: new Sandbox() };
const servers = { short: new TestServer(sandboxes.short), long: new TestServer(sandboxes.long) };

try {
  await fill(sandboxes.short, SIZES.short);
  report(
    'Importing 10,000 entries from chit',
    (await fill(sandboxes.long, SIZES.long)) / 1000,
    's',
    30,
  );

  await compare('dlg log set, no server,', (size) =>
    timeCommand(sandboxes[size], ['log', 'set', 'task-1', 'status=open']),
  );
  await compare('dlg log show, no server,', (size) =>
    timeCommand(sandboxes[size], ['log', 'show']),
  );

  // Without a process to start, which would hide any growth.
  for (const server of Object.values(servers)) await server.start();
  await compare('A write through the server', async (size) => {
    const start = performance.now();
    const entry = { key: 'task-1', values: { status: 'open' }, idempotencyKey: `${start}` };
    await servers[size].anyone.logs.set.mutate(entry);
    return performance.now() - start;
  });
} finally {
  for (const server of Object.values(servers)) await server.stop();
  for (const sandbox of Object.values(sandboxes)) sandbox.remove();
}
