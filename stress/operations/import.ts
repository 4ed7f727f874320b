import { marksIn, type Fault } from '../support/checks';
import { createLedger, recordsFile } from '../support/writes';
import { ANY_STEP, type Operation } from './operation';

export const importing: Operation = {
  phases: {
    'taking events in': /INSERT INTO "?Event/,
    committing: /COMMIT/,
  },
  end: ANY_STEP,

  async prepare(trial) {
    await createLedger(trial);
    const { file, marks } = recordsFile(trial, trial.count(400, 40));
    const command = ['import', file];

    async function recover(fault: Fault): Promise<void> {
      const stored = marksIn(trial.sandbox.project.ledgerFile);
      const { length } = marks.filter((mark) => stored.has(mark));
      if (length > 0 && length < marks.length) fault(`Only ${length} of the records came in.`);

      await trial.succeed(command);
      for (const mark of marks) trial.acknowledged.add(mark);
    }
    return { command, recover };
  },
};
