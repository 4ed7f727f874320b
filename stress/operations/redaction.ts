import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { listBackups } from '@/server/backups/catalogue';
import { marksIn, type Fault } from '../support/checks';
import { createLedger, importRecords } from '../support/writes';
import { EXIT, type Operation } from './operation';

const SECRET = 'swordfishswordfish';

export const redaction: Operation = {
  phases: {
    'masking the texts': /(UPDATE|INSERT INTO) "?(Text|Event)/,
    'rewriting the file': /VALUES \('rebuild'\)/,
    'cleaning the backups': /thread copy/,
  },
  end: EXIT,

  async prepare(trial) {
    const { project } = trial.sandbox;
    const command = ['redact', '--text', SECRET, '--yes'];

    await createLedger(trial);
    await importRecords(trial, 20, SECRET);
    const backup = (await trial.succeed(['backup'])).trim();

    async function recover(fault: Fault): Promise<void> {
      await trial.succeed(command);

      const holding = [project.ledgerFolder, project.trustFolder]
        .flatMap((folder) => readdirSync(folder, { recursive: true, withFileTypes: true }))
        .filter((entry) => entry.isFile())
        .map(({ parentPath, name }) => path.join(parentPath, name))
        .filter((file) => readFileSync(file).includes(SECRET));
      if (holding.length > 0) fault(`The secret is still in ${holding.join(', ')}`);

      const isListed = listBackups(project).some(({ file }) => file === backup);
      const isWhole = isListed && marksIn(backup).size === trial.acknowledged.size;
      if (!isWhole) fault('The backup has lost more than the secret.');
    }
    return { command, recover };
  },
};
