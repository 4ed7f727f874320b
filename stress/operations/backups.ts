import { listBackups } from '@/server/backups/catalogue';
import { marksIn, type Fault } from '../support/checks';
import { createLedgerWithLog, importRecords, write } from '../support/writes';
import { EXIT, type Operation } from './operation';

export const backup: Operation = {
  phases: { copying: /thread copy/, 'putting it in place': /^rename / },
  end: EXIT,

  async prepare(trial) {
    await createLedgerWithLog(trial);
    await importRecords(trial, 20);
    const command = ['backup'];
    const earlier = listBackups(trial.sandbox.project).map(({ file }) => file);
    const marks = [...trial.acknowledged];

    async function recover(fault: Fault): Promise<void> {
      await trial.succeed(command);

      const made = listBackups(trial.sandbox.project).filter(({ file }) => !earlier.includes(file));
      if (made.length === 0) fault('No backup is listed.');
      for (const { file } of made) {
        const held = marksIn(file);
        if (!marks.every((mark) => held.has(mark))) fault(`${file} is listed, and is not whole.`);
      }
    }
    return { command, recover, rival: { command, refusal: /$^/ } };
  },
};

export const restore: Operation = {
  phases: { 'making the new ledger': /thread /, 'changing the files over': /^rename / },
  end: EXIT,
  setsLedgerAside: true,

  async prepare(trial) {
    await createLedgerWithLog(trial);
    await importRecords(trial, 20);
    const command = ['restore', '--yes', (await trial.succeed(['backup'])).trim()];

    async function recover(): Promise<void> {
      await trial.succeed(command);
      await write(trial, 'note', '1');
    }
    return { command, recover };
  },
};
