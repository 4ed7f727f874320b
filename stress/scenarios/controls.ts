import { Database } from '@/server/store/sqlite/database';
import { faultOfMessage, faultsOfLedger } from '../support/checks';
import { expectFiles } from '../support/files';
import { faultsOfRuns } from '../support/team';
import type { Trial } from '../support/trial';
import { createLedger, write } from '../support/writes';

const FULL = /disk is full/;
const GOOD_MESSAGE = 'error: The disk is full.\nFree some space.';

const BAD_MESSAGES = {
  'a stack trace': `${GOOD_MESSAGE}\n    at write (/app/dlg.js:10:5)`,
  "SQLite's text": 'error: database or disk is full\nFree some space.',
  "Prisma's text": `Invalid \`prisma.event.create()\` invocation:\n${GOOD_MESSAGE}`,
  "the system's text": `ENOSPC: no space left on device\n${GOOD_MESSAGE}`,
  'no cause': 'error: Something went wrong.\nTry again.',
  'no fix': 'error: The disk is full.',
};

const PLANTED = [
  'dlg verify failed',
  'lost: mark2x',
  'more than once: mark1x',
  'half.txt, gone.txt',
  'paid for twice',
  'answer is lost',
  'never ended',
  'started 4 times',
];

/** Proves that the checks can fail, by planting each fault that they look for. */
export async function controls(trial: Trial): Promise<void> {
  if (faultOfMessage(GOOD_MESSAGE, FULL)) trial.fault('A good message was rejected.');
  for (const [flaw, message] of Object.entries(BAD_MESSAGES)) {
    if (!faultOfMessage(message, FULL)) trial.fault(`A message with ${flaw} was accepted.`);
  }

  await createLedger(trial);
  const goBack = trial.snapshot();
  await write(trial, 'note', '1');

  // The kept head goes back with the ledger, so only the list of promises can reveal the loss.
  const { acknowledged } = trial;
  goBack();
  trial.acknowledged = acknowledged;
  await trial.succeed(['note', '1', 'mark1x, a second time']);

  const db = new Database(trial.sandbox.project.ledgerFile);
  db.exec("UPDATE Problem SET title = 'Changed behind the log'").close();

  const found = await faultsOfLedger(trial);
  const note = (line: string): void => void found.push(line);

  trial.sandbox.write({ 'half.txt': 'aft' });
  expectFiles(trial, note, { 'half.txt': 'before', 'gone.txt': 'mine' }, { 'half.txt': 'after' });

  const run = {
    agent: 'ada',
    stage: 'analyse',
    round: 1,
    failure: null,
    endedAt: 'then',
    used: null,
  };
  found.push(...faultsOfRuns([run, run, { ...run, endedAt: null }], { ada: 4 }));

  for (const fault of PLANTED) {
    if (!found.join('\n').includes(fault)) trial.fault(`The checks did not report "${fault}".`);
  }
  trial.say('Planted: lost, doubled and changed writes, files and runs, and six bad messages.');
}
