import path from 'node:path';
import { projectAt } from '@/server/config/project';
import { marksIn, type Fault } from '../support/checks';
import type { Launch, Trial } from '../support/trial';
import { createLedgerWithLog, recordsFile } from '../support/writes';
import { CLOSED, type Operation } from './operation';

/** The remote has records that the ledger lacks, and the ledger a problem that the remote lacks. */
export const sync: Operation = {
  phases: {
    fetching: /start git (ls-remote|init)/,
    merging: /INSERT INTO "?(Event|Numbering)/,
    pushing: /start git fast-import/,
    'noting the position': /BEGIN IMMEDIATE/,
  },
  end: CLOSED,

  async prepare(trial) {
    const { sandbox } = trial;
    const { command, inClone } = await twoClones(trial);
    const { file, marks } = recordsFile(trial, 40);
    await trial.succeed(['import', file], inClone);
    await trial.succeed(command, inClone);

    async function recover(fault: Fault): Promise<void> {
      await trial.succeed(command);
      for (const mark of marks) trial.acknowledged.add(mark);

      await trial.succeed(command, inClone);
      const there = marksIn(projectAt(inClone.cwd, sandbox.env).ledgerFile);
      const missing = [...trial.acknowledged].filter((mark) => there.get(mark) !== 1);
      if (missing.length > 0) fault(`The other clone lacks, or has twice: ${missing.join(', ')}`);
    }
    return { command, recover };
  },
};

/** Gives the project and a clone of it a ledger each. `command` syncs either with their remote. */
export async function twoClones(
  trial: Trial,
): Promise<{ command: string[]; inClone: Launch & { cwd: string } }> {
  const { sandbox } = trial;
  const remote = path.join(sandbox.folder, 'remote.git');
  const inClone = { cwd: path.join(sandbox.folder, 'clone') };

  sandbox.git('clone', '--bare', '.', remote);
  sandbox.git('clone', remote, inClone.cwd);
  await createLedgerWithLog(trial);
  await trial.signIn(inClone.cwd);
  await trial.succeed(['init'], inClone);
  return { command: ['sync', '--yes', '--remote', remote, '--name', 'stress'], inClone };
}
