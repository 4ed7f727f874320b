import { rmSync } from 'node:fs';
import path from 'node:path';
import { Sandbox } from '@/e2e/support/sandbox';
import { TestServer } from '@/e2e/support/server';
import { listBackups } from '@/server/backups/catalogue';
import { seededSandbox } from './support/ledgers';
import { median, report } from './support/report';
import { timeCommand } from './support/timing';

/** Makes a process say, as it ends, what it used. */
const REPORT_USAGE = `--import=data:text/javascript,${encodeURIComponent(
  'process.on("exit", () => console.error(JSON.stringify(process.resourceUsage())))',
)}`;

const MOST_MEGABYTES = 250;
const REDACTIONS = 3;

async function measure(
  sandbox: Sandbox,
  name: string,
  args: string[],
  atMostSeconds: number,
): Promise<void> {
  const env = { NODE_OPTIONS: REPORT_USAGE };
  const { exitCode, stdout, stderr, durationMs } = await sandbox.dlgWith({ env }, ...args);
  if (exitCode !== 0) throw new Error(`dlg ${args.join(' ')} failed:\n${stdout}\n${stderr}`);

  const usage = JSON.parse(stderr.split('\n').at(-1) ?? '') as NodeJS.ResourceUsage;
  report(name, durationMs / 1000, 's', atMostSeconds);
  report('  processor time', (usage.userCPUTime + usage.systemCPUTime) / 1e6, 's');
  report('  peak memory', usage.maxRSS / 1024, 'MB', MOST_MEGABYTES);
}

async function giveKey(sandbox: Sandbox): Promise<void> {
  const server = new TestServer(sandbox);
  await server.start();
  await server.stop();
  sandbox.env.DLG_KEY = server.key;
}

async function measureWholeLog(): Promise<void> {
  const source = await seededSandbox('large');
  const sandbox = new Sandbox();
  try {
    const file = path.join(sandbox.folder, 'export.jsonl');
    timeCommand(source, ['export', '--out', file]);
    await sandbox.dlg('init');
    await giveKey(sandbox);

    await measure(sandbox, 'import 10,000 problems', ['import', file], 15);
    await measure(sandbox, 'verify them', ['verify'], 10);
    await measure(sandbox, 'rebuild, and verify again', ['rebuild'], 25);
  } finally {
    source.remove();
    sandbox.remove();
  }
}

/** The words are in the ledger's last note, and in the spare log and each backup too. */
function timeRedaction(sandbox: Sandbox, words: string, backups: number): number {
  timeCommand(sandbox, ['note', '500', `The staging password is ${words}.`]);
  for (const { file } of listBackups(sandbox.project)) rmSync(file);
  for (let taken = 0; taken < backups; taken++) timeCommand(sandbox, ['backup']);

  return timeCommand(sandbox, ['redact', '--text', words, '--yes']);
}

async function measureRedaction(): Promise<void> {
  const sandbox = await seededSandbox('small');
  try {
    await giveKey(sandbox);
    for (const backups of [0, 3]) {
      const ratios = Array.from({ length: REDACTIONS }, (_, turn) => {
        const redacting = timeRedaction(sandbox, `${turn}${backups}-horse-battery`, backups);
        return redacting / timeCommand(sandbox, ['verify']);
      });
      report(`redact with ${backups} backups, against verify`, median(ratios), '×', 2);
    }
  } finally {
    sandbox.remove();
  }
}

await measureWholeLog();
await measureRedaction();
