import { setTimeout as sleep } from 'node:timers/promises';
import type { Operation } from '../operations/operation';
import { otherAttempts, tryEach, writeAttempts } from '../support/attempts';
import { expectOrderly, expectSound } from '../support/checks';
import { fillOwnDisk, moveToOwnDisk } from '../support/disks';
import { serve } from '../support/server';
import type { Trial } from '../support/trial';
import { CliWriter, HttpWriter, McpWriter } from '../support/writer';
import { createLedgerWithLog, write } from '../support/writes';

const KIB = 1024;
const FULL_FOR_MS = 3000;
const MOST_WRITES = 500;

const DISK_IS_FULL = /disk is full/;
/** SQLite reports a limit on a file's size as it does any other refused write. */
const FILE_IS_LIMITED = /limit on a file's size|disk reported an error|disk is full/;

export async function fullDisk(trial: Trial): Promise<void> {
  await createLedgerWithLog(trial);
  const isMounted = moveToOwnDisk(trial);
  const cause = isMounted ? DISK_IS_FULL : FILE_IS_LIMITED;
  const leaveOnly = (bytes: number): (() => void) =>
    isMounted ? fillOwnDisk(trial, bytes) : limitFiles(trial, bytes);
  trial.say(isMounted ? 'On a tmpfs of 32 MiB.' : 'Under `ulimit -f`: no tmpfs could be mounted.');

  // With no room the ledger cannot be opened. With a little, a command fails part of the way.
  for (const room of trial.some([0, (36 + trial.random.below(120)) * KIB], 1)) {
    const attempts = [
      ...trial.some(writeAttempts(trial), 2),
      ...trial.some(otherAttempts(trial), 1),
    ];
    const free = leaveOnly(room);
    const failures = await tryEach(attempts, cause);
    free();

    trial.say(`With ${room / KIB} KiB free, ${failures} of ${attempts.length} attempts failed.`);
    if (room === 0 && failures === 0) trial.fault('The disk was not full.');
    await write(trial, 'note', '1');
    await expectSound(trial, `After ${room / KIB} KiB were free`);
  }

  // A limit is set as a process starts, and stays. A disk fills and empties under it.
  const lift = isMounted ? undefined : leaveOnly(1024 * KIB);
  const server = await serve(trial);
  const free = lift ?? leaveOnly(trial.random.below(400) * KIB);

  const filler = new HttpWriter(trial, 'HTTP', () => server.url);
  while (filler.tally.done < MOST_WRITES && (await filler.write(cause)));
  if (filler.tally.failed === 0) trial.fault('The disk never filled.');

  // A smaller write may still fit.
  const team = [filler, new McpWriter(trial, 'MCP'), new CliWriter(trial, 'the CLI')];
  for (const writer of team) await writer.write(cause);
  const refused = team.filter(({ tally }) => tally.failed > 0).map(({ name }) => name);
  free();

  for (const writer of team) {
    if (isMounted && !(await writer.write())) trial.fault('Writing did not go on, given room.');
    await writer.stop(cause);
  }
  trial.say(`Refused under a running server: ${refused.join(', ')}.`);
  expectOrderly(trial, 'the server', await server.process.kill('SIGTERM'), cause);
  await expectSound(trial, 'After the disk filled under a server');
}

/** The disk fills at some point of the operation, which must then end as it would after a kill. */
export function fullDiskDuring(operation: Operation): (trial: Trial) => Promise<void> {
  return async (trial) => {
    if (!moveToOwnDisk(trial)) return trial.say('SKIPPED: no tmpfs could be mounted.');

    const { command, recover } = await operation.prepare(trial);
    const reset = trial.snapshot();
    const rooms = [100, 200, 300, 400, 500, 600].map((kib) => kib + trial.random.below(100));
    const refused: number[] = [];

    for (const room of trial.some(rooms, 1)) {
      const when = `With ${room} KiB free`;
      reset();
      const free = fillOwnDisk(trial, room * KIB);
      const ending = trial.dlg(command);
      // A job that has begun waits for room to record its end, however long that takes.
      await Promise.race([ending, sleep(FULL_FOR_MS, undefined, { ref: false })]);
      free();
      if (!expectOrderly(trial, when, await ending, DISK_IS_FULL)) refused.push(room);

      await recover((fault) => trial.fault(`${when}: ${fault}`));
      await expectSound(trial, when);
    }
    trial.say(`Refused with so many KiB free: ${refused.join(', ') || 'never'}.`);
  };
}

function limitFiles(trial: Trial, bytes: number): () => void {
  const blocks = Math.floor(bytes / 512);
  trial.confinement = { prefix: ['sh', '-c', `ulimit -f ${blocks}; exec "$@"`, 'sh'] };
  return () => (trial.confinement = {});
}
