import { setTimeout as sleep } from 'node:timers/promises';
import { expectOrderly, expectSound } from '../support/checks';
import { until } from '../support/child';
import { serve, type Server } from '../support/server';
import type { Trial } from '../support/trial';
import { CliWriter, HttpWriter, McpWriter, type Writer } from '../support/writer';
import { createLedgerWithLog } from '../support/writes';

const MOST_WRITES_EACH = 5000;
const PAUSE_MS = 20;
const NOTHING = /$^/;
const SERVER_DIED = /server stopped answering/;

/** Eight at once, first each with the file open and then beside a server. No write may fail. */
export async function writers(trial: Trial): Promise<void> {
  await createLedgerWithLog(trial);

  const alone = [1, 2, 3, 4].flatMap((n) => [
    new CliWriter(trial, `CLI ${n}`),
    new McpWriter(trial, `MCP ${n}`),
  ]);
  await writeTogether(trial, alone, 'Without a server');

  const server = await serve(trial);
  const beside = besideServer(trial, () => server.url);
  await writeTogether(trial, beside, 'With a server');

  expectOrderly(trial, 'the server', await server.process.kill('SIGTERM'), NOTHING);
  await expectSound(trial, 'After the writers');
}

/** The same eight, while the server, an MCP process or a command is killed at random times. */
export async function killsAmongWriters(trial: Trial): Promise<void> {
  await createLedgerWithLog(trial);

  let server: Server | undefined = await serve(trial);
  const team = besideServer(trial, () => server?.url);
  const mortals = team.filter((writer) => !(writer instanceof HttpWriter));
  const kills = { server: 0, writers: 0 };

  await whileWriting(team, SERVER_DIED, async () => {
    while (kills.server + kills.writers < trial.count(10, 2)) {
      const victim = kills.server <= kills.writers ? undefined : trial.random.pick(mortals);
      const watched = victim ? [victim] : team.filter((writer) => !mortals.includes(writer));

      const before = doneBy(watched);
      await until('the victim has made a write', () => doneBy(watched) > before);
      await sleep(trial.random.below(500));
      await until('the victim is writing', () => watched.some(({ isWriting }) => isWriting));

      if (victim) {
        if (await victim.kill()) kills.writers += 1;
      } else {
        const dying = server;
        server = undefined;
        await dying?.process.kill();
        kills.server += 1;
        server = await serve(trial);
      }
    }
  });

  trial.say(`Killed with a write under way: ${kills.server} servers, ${kills.writers} writers.`);
  trial.say(`${doneBy(team)} writes were acknowledged meanwhile.`);
  expectOrderly(trial, 'the server', await server.process.kill('SIGTERM'), NOTHING);
  await expectSound(trial, 'After the kills');
}

function besideServer(trial: Trial, address: () => string | undefined): Writer[] {
  return [
    new CliWriter(trial, 'CLI 1'),
    new CliWriter(trial, 'CLI 2'),
    new CliWriter(trial, 'CLI past the server', { env: { DLG_NO_SERVER: '1' } }),
    ...[1, 2, 3].map((n) => new McpWriter(trial, `MCP ${n}`)),
    ...[1, 2].map((n) => new HttpWriter(trial, `HTTP ${n}`, address)),
  ];
}

/** All go on until the slowest has made its share, so that they overlap from start to end. */
async function writeTogether(trial: Trial, team: Writer[], label: string): Promise<void> {
  const hasShare = ({ tally }: Writer): boolean => tally.done >= trial.count(8, 1);
  await whileWriting(team, undefined, () =>
    until('each has written', () => trial.faults > 0 || team.every(hasShare)),
  );

  const unanswered = team.filter(({ tally }) => tally.unanswered > 0).map(({ name }) => name);
  if (unanswered.length > 0) trial.fault(`No answer came to ${unanswered.join(', ')}.`);
  trial.say(`${label}: ${team.length} writers, ${doneBy(team)} writes.`);
}

export async function whileWriting(
  team: Writer[],
  allowedCause: RegExp | undefined,
  work: () => Promise<void>,
): Promise<void> {
  let isOver = false;
  const loops = team.map(async (writer) => {
    while (!isOver && writer.tally.done < MOST_WRITES_EACH) {
      await writer.write(allowedCause);
      await sleep(PAUSE_MS);
    }
    await writer.stop();
  });

  await Promise.all([work().finally(() => (isOver = true)), ...loops]);
}

function doneBy(team: Writer[]): number {
  return team.reduce((sum, { tally }) => sum + tally.done, 0);
}
