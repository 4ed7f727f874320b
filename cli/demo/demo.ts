import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { openProjectLedger } from '@/server/project-ledger';
import { print, printError } from '../output';
import { serveUntil, stopSignal, type ServeOptions } from '../serve/serve';
import { createSampleProject, writeScripts } from './sample-project';
import { seed } from './seed';

/** Long enough to see that a job is running. */
const RUN_MS = 1200;

export async function demo(options: ServeOptions): Promise<void> {
  const stop = stopSignal();
  const folder = mkdtempSync(path.join(tmpdir(), 'dlg-demo-'));

  try {
    print('Preparing a sample project. Its agents are scripts: no model is called.');
    await serveSample(folder, stop, options);
  } finally {
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}

async function serveSample(
  folder: string,
  stop: Promise<void>,
  options: ServeOptions,
): Promise<void> {
  // Settings, keys, checkpoints and backups all follow this, so none of the user's are touched.
  process.env.DLG_CONFIG = path.join(folder, 'config', 'config.json');

  const project = await createSampleProject(folder);
  const ledger = await openProjectLedger(project, { onBackupError: printError });

  try {
    await seed(ledger);
    writeScripts(folder, RUN_MS);
    print('Open problem #1 and follow its next step. Everything is deleted when you stop.');

    // A browser keeps one key for each address, so the usual port would sign a real project out.
    const port = options.port ?? 0;
    await serveUntil(Promise.race([stop, ledger.lost]), ledger, { ...options, port });
  } finally {
    await ledger.close();
  }
}
