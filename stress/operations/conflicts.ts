import { command as tryCommand } from '../support/attempts';
import { expectCounts, type Fault } from '../support/checks';
import type { Trial } from '../support/trial';
import { EXIT, type Operation } from './operation';
import { sync, twoClones } from './sync';

const [HERE, THERE] = ['Use a queue', 'Use a lock'];
const SETTLED = /has been settled/;

export const mergingRivals: Operation = {
  phases: sync.phases,
  end: sync.end,

  async prepare(trial) {
    const command = await decideApart(trial);

    async function recover(fault: Fault): Promise<void> {
      await trial.succeed(command);
      const shown = await trial.succeed(['conflicts']);
      if (!shown.includes(HERE) || !shown.includes(THERE)) fault(`A side is missing:\n${shown}`);
      expectCounts(trial, fault, { Conflict: 1 });
    }
    return { command, recover, rival: { command, refusal: /sync/i } };
  },
};

export const keeping: Operation = {
  phases: { settling: /BEGIN IMMEDIATE/, committing: /COMMIT/ },
  end: EXIT,

  async prepare(trial) {
    await trial.succeed(await decideApart(trial));
    const [conflict] = JSON.parse(await trial.succeed(['conflicts', '--json'])) as { id: string }[];
    // The older side, which is the other clone's.
    const command = ['keep', conflict?.id ?? '', '1'];

    async function recover(fault: Fault): Promise<void> {
      await tryCommand(trial, ...command)(SETTLED);
      expectCounts(trial, fault, { Conflict: 0, "Event WHERE type = 'conflict.settled'": 1 });

      const brief = await trial.succeed(['brief', '1']);
      if (!brief.includes(THERE) || brief.includes(HERE)) fault(`The brief is now:\n${brief}`);
    }
    return { command, recover, rival: { command, refusal: SETTLED } };
  },
};

/** Two clones decide problem 1 differently, and the other has pushed. Returns the command to sync. */
async function decideApart(trial: Trial): Promise<string[]> {
  const { command, inClone } = await twoClones(trial);
  await trial.succeed(command);
  await trial.succeed(command, inClone);

  await trial.succeed(['decide', '1', THERE, '--why', 'It is simple'], inClone);
  await trial.succeed(command, inClone);
  await trial.succeed(['decide', '1', HERE, '--why', 'It scales']);
  return command;
}
