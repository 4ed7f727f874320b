import { createLedgerWithLog, write } from '../support/writes';
import { EXIT, type Operation } from './operation';

/** One short write, which goes to the ledger, then to the spare log, and then to the kept head. */
export const note: Operation = {
  phases: { writing: /BEGIN IMMEDIATE/, committing: /COMMIT/, 'keeping the spare log': /spare\./ },
  end: EXIT,

  async prepare(trial) {
    await createLedgerWithLog(trial);
    return {
      command: ['note', '1', trial.newMark()],
      recover: () => write(trial, 'note', '1'),
      rival: { command: ['new', 'Beside it'], refusal: /$^/ },
    };
  },
};
