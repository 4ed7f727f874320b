// What a send adds to its agent's time, in a repository of 50,000 files. Run: npx tsx bench/sending.ts
import { randomBytes } from 'node:crypto';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { execaSync } from 'execa';
import { join } from 'shlex';
import { mintKey } from '@/server/config/keys';
import { projectAt } from '@/server/config/project';
import { median, report } from './support/report';

const FILE_COUNT = 50_000;
const EDIT_COUNT = 20;
const LATER_SENDS = 3;
const TARGET = { ms: 6000, megabytes: 250 };
/** Files younger than the racy window are read again at every checkpoint. */
const SETTLE_MS = 3500;

const CLI = path.resolve(import.meta.dirname, '../dist/dlg.js');
const scratch = mkdtempSync(path.join(tmpdir(), 'dlg-bench-'));
const root = path.join(scratch, 'project');
const peakFile = path.join(scratch, 'peak');
const env: Record<string, string> = { DLG_CONFIG: path.join(scratch, 'config', 'dlg.json') };

const fileAt = (index: number): string =>
  `package-${index % 20}/module-${index % 2500}/file-${index}.ts`;

const AGENT = `for (const file of process.argv.slice(1)) require('fs').appendFileSync(file, '// built\\n');
console.log('Done.');`;
const NOTE_PEAK = `import { writeFileSync } from 'node:fs';
process.on('exit', () => writeFileSync(${JSON.stringify(peakFile)}, String(process.resourceUsage().maxRSS)));`;

function writeSourceFile(index: number): void {
  const file = path.join(root, fileAt(index));
  const text = randomBytes(512 * (1 + (index % 8))).toString('hex');
  mkdirSync(path.dirname(file), { recursive: true });
  writeFileSync(file, text.replaceAll(/.{64}/g, '$&\n'));
}

function dlg(...args: string[]): string {
  const preload = `data:text/javascript,${encodeURIComponent(NOTE_PEAK)}`;
  return execaSync(process.execPath, ['--import', preload, CLI, ...args], { cwd: root, env })
    .stdout;
}

function send(): { ms: number; megabytes: number } {
  const start = performance.now();
  const { applied } = JSON.parse(dlg('implement', '1', '--yes', '--json')) as {
    applied: { reverted: string[] };
  };
  const ms = performance.now() - start;

  if (applied.reverted.length !== EDIT_COUNT)
    throw new Error(`Expected ${EDIT_COUNT} files to be applied.`);
  return { ms, megabytes: Number(readFileSync(peakFile, 'utf8')) / 1024 };
}

try {
  for (let index = 0; index < FILE_COUNT; index++) writeSourceFile(index);
  const git = (...args: string[]): unknown =>
    execaSync(
      'git',
      ['-c', 'user.name=Bench', '-c', 'user.email=bench@example.com', '-c', 'gc.auto=0', ...args],
      { cwd: root },
    );
  git('init');
  git('add', '--all');
  git('commit', '--quiet', '--message=Start');

  const agent = join([
    process.execPath,
    '-e',
    AGENT,
    ...Array.from({ length: EDIT_COUNT }, (_, index) => fileAt(index)),
  ]);
  dlg('init');
  dlg('config', '--yes', 'set-primary', 'agent', agent, agent);
  env.DLG_KEY = (await mintKey(projectAt(root, env), { name: 'bench' })).secret;
  dlg('decide', 'Files', 'Change the files', '--why', 'To measure it');
  await sleep(SETTLE_MS);

  const first = send();
  report('The first send', first.ms, 'ms');
  report('Its peak memory', first.megabytes, 'MB');

  const later = [];
  for (let round = 1; round <= LATER_SENDS; round++) {
    for (let index = 0; index < EDIT_COUNT; index++) writeSourceFile(1000 * round + index);
    later.push(send());
  }
  report('A later send, median', median(later.map(({ ms }) => ms)), 'ms', TARGET.ms);
  report('The slowest of them', Math.max(...later.map(({ ms }) => ms)), 'ms');
  report(
    'Their peak memory',
    Math.max(...later.map(({ megabytes }) => megabytes)),
    'MB',
    TARGET.megabytes,
  );
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
