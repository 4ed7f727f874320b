// Checkpoints of a repository of 10,000 files. Run: npx tsx bench/checkpoints.ts
import { randomBytes } from 'node:crypto';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { execaSync } from 'execa';
import { applyMerge } from '@/server/checkpoints/apply-merge';
import { captureResult, takeCheckpoint } from '@/server/checkpoints/capture';
import { compareCheckpoints } from '@/server/checkpoints/compare';
import { changedSince, fingerprintTree } from '@/server/checkpoints/fingerprint';
import { planMerge } from '@/server/checkpoints/plan-merge';
import { surveyProtection } from '@/server/checkpoints/survey';
import { projectAt } from '@/server/config/project';
import { report } from './support/report';

const FILE_COUNT = 10_000;
const EDIT_COUNT = 100;
const FIRST_TARGET_MS = 10_000;
const LATER_TARGET_MS = 1500;
/** Files younger than the racy window are read again at every checkpoint. */
const SETTLE_MS = 3500;

const scratch = mkdtempSync(path.join(tmpdir(), 'dlg-bench-'));
const root = path.join(scratch, 'project');

/** From 1 to 16 KiB, and never the same twice, so that the store can share nothing. */
function writeSourceFile(index: number): void {
  const folder = path.join(root, `package-${index % 20}`, `module-${index % 1000}`);
  const text = randomBytes(512 * (1 + (index % 16))).toString('hex');
  mkdirSync(folder, { recursive: true });
  writeFileSync(path.join(folder, `file-${index}.ts`), text.replaceAll(/.{64}/g, '$&\n'));
}

async function measure<T>(name: string, work: () => Promise<T>, targetMs?: number): Promise<T> {
  const start = performance.now();
  const result = await work();
  report(name, performance.now() - start, 'ms', targetMs);
  return result;
}

try {
  for (let index = 0; index < FILE_COUNT; index++) writeSourceFile(index);
  writeFileSync(path.join(root, '.gitignore'), 'node_modules/\ndist/\n*.log\n.env*\n');
  execaSync('git', ['init'], { cwd: root });
  execaSync('git', ['add', '--all'], { cwd: root });
  await sleep(SETTLE_MS);

  const project = projectAt(root, { ...process.env, DLG_CONFIG: path.join(scratch, 'dlg.json') });
  const take = async (): Promise<string> => (await takeCheckpoint(project, root)).id;

  await measure('Survey', () => surveyProtection(project, root));
  await measure('First checkpoint', () => take(), FIRST_TARGET_MS);
  const start = await measure('Later, nothing changed', () => take(), LATER_TARGET_MS);
  const fingerprint = await measure('Fingerprint', () => fingerprintTree(root));

  for (let index = 0; index < EDIT_COUNT; index++) writeSourceFile(index);
  const { before, after } = await measure(
    `Later, ${EDIT_COUNT} rewritten`,
    () => captureResult(project, start),
    LATER_TARGET_MS,
  );
  const changed = await measure('Changes since the fingerprint', () => changedSince(fingerprint));
  const { files } = await measure('Compare', () => compareCheckpoints(project, before, after));
  const back = { from: after, to: before };
  const { digest } = await measure('Plan the revert', () => planMerge(project, back));
  const { reverted } = await measure('Revert', () => applyMerge(project, back, { digest }));

  if ([changed, files, reverted].some((paths) => paths?.length !== EDIT_COUNT)) {
    throw new Error(`Expected ${EDIT_COUNT} files to be found changed, and reverted.`);
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
