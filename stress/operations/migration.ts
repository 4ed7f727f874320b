import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { backupFolderOf } from '@/server/backups/catalogue';
import { Database } from '@/server/store/sqlite/database';
import type { Fault } from '../support/checks';
import type { Trial } from '../support/trial';
import { write } from '../support/writes';
import { ANY_STEP, type Operation } from './operation';

const FIXTURE = path.join(
  import.meta.dirname,
  '../../server/transfer/fixtures/format-1/ledger.sql',
);

export const migration: Operation = {
  phases: {
    'backing up': /thread copy/,
    'changing the schema': /BEGIN IMMEDIATE/,
    refolding: /DELETE FROM .*PendingRebuild/,
    'committing the refold': /COMMIT/,
  },
  end: ANY_STEP,

  prepare(trial) {
    const { project } = trial.sandbox;
    const released = createFormat1(trial);

    async function recover(fault: Fault): Promise<void> {
      await write(trial, 'note', '1');
      const kept = eventsIn(project.ledgerFile);
      if (!kept.startsWith(released)) fault('The released events have changed.');

      const folder = backupFolderOf(project);
      const copies = readdirSync(folder).filter((name) => /^format-1.*\.sqlite$/.test(name));
      const isWhole = (name: string): boolean => eventsIn(path.join(folder, name)) === released;
      if (copies.length !== 1 || !copies.every(isWhole)) {
        fault(`There should be one whole copy of format 1, but there is: ${copies.join(', ')}`);
      }
    }
    return Promise.resolve({ command: ['problems'], recover });
  },
};

/** Returns the ids of its events. */
function createFormat1({ sandbox: { project } }: Trial): string {
  mkdirSync(project.ledgerFolder);
  new Database(project.ledgerFile).exec(readFileSync(FIXTURE, 'utf8')).close();
  return eventsIn(project.ledgerFile);
}

function eventsIn(file: string): string {
  const db = new Database(file, { fileMustExist: true });
  try {
    return db.prepare('SELECT id FROM Event ORDER BY seq').pluck().all().join();
  } finally {
    db.close();
  }
}
