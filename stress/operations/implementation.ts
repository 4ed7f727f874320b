import { rmSync } from 'node:fs';
import path from 'node:path';
import { command as tryCommand } from '../support/attempts';
import type { Fault } from '../support/checks';
import { expectFiles, expectNoOthers, without, type Files } from '../support/files';
import { windUp, windUpByServer } from '../support/server';
import { Team } from '../support/team';
import type { Trial } from '../support/trial';
import { createLedgerWithLog } from '../support/writes';
import { AGENT_STARTS, EXIT, type Operation } from './operation';

const FILES = 20;

const MERGING = {
  'staging files': /journals\//,
  'putting files in place': /^(rename|unlink|rm) (src|added)\/\d/,
  'recording it': /BEGIN IMMEDIATE/,
};
const MERGED = /^rm journals\//;
const TAKEN = /busy|already|running|being|no changes to revert|nothing to apply|no result/i;

/** The agent changes the first line of each file in `src`, and the person the last. */
function files(folder: string, first: string, last: string): Record<string, string> {
  const names = Array.from({ length: FILES }, (_, n) => `${folder}/${n}.txt`);
  return Object.fromEntries(names.map((name) => [name, [first, name, '', last].join('\n')]));
}

const ADDED = files('added', 'new', 'new');
const BEFORE = { ...files('src', 'before', 'before'), ...without(ADDED) };
const BUILT = { ...files('src', 'after', 'before'), ...ADDED };

export const implementation: Operation = {
  phases: {
    'making the copy': /\/clock$/,
    'the agent’s run': AGENT_STARTS,
    'saving the result': /manifests\//,
    ...MERGING,
  },
  end: MERGED,

  async prepare(trial) {
    const team = await approveWork(trial, BUILT);
    const command = ['implement', '2'];

    async function recover(fault: Fault): Promise<void> {
      expectFiles(trial, fault, BEFORE, BUILT);
      const { length } = team.runs();
      await windUp(trial);
      if (team.runs().length > length) fault('A run was started that nobody asked for.');
      trial.sandbox.write({ 'mine.txt': 'mine' });

      if (stateOf(trial, 2) !== 'sent') {
        expectFiles(trial, fault, BEFORE);
        const isKept = trial.rows('SELECT 1 FROM Sending WHERE agentSucceeded').length > 0;
        await trial.succeed(isKept ? ['apply', '2'] : command);
      }
      expectEnd(trial, fault, { ...BUILT, 'mine.txt': 'mine' }, 'sent');
      team.faults().forEach(fault);
    }
    return { command, recover };
  },
};

/** The copy still holds an earlier result, and the person has since changed, added and removed files. */
export const copyingAgain: Operation = {
  phases: { 'bringing the copy up to date': /\/clock$/, 'giving it its git': /^start git/ },
  end: AGENT_STARTS,

  async prepare(trial) {
    const team = await approveWork(trial, { 'built.txt': 'built' });
    trial.sandbox.write(ADDED);
    await trial.succeed(['implement', '2']);

    const changed = { ...files('src', 'before', 'mine'), ...files('mine', 'mine', 'mine') };
    trial.sandbox.write(changed);
    for (const name of ['added', 'built.txt'])
      rmSync(path.join(trial.sandbox.root, name), { recursive: true });
    await trial.succeed(['decide', 'Again', 'Build it again', '--why', 'It is gone']);

    const command = ['implement', '3'];
    const mine = { ...changed, ...without(ADDED) };

    async function recover(fault: Fault): Promise<void> {
      expectFiles(trial, fault, mine);
      if (stateOf(trial, 3) !== 'sent') await trial.succeed(command);
      expectEnd(trial, fault, { ...mine, 'built.txt': 'built' }, 'sent', 3);

      const copy = team.lastFolder();
      const given = Object.entries(mine).map(
        ([name, text]) => [path.join(copy, name), text] as const,
      );
      expectFiles(trial, fault, Object.fromEntries(given));
      team.faults().forEach(fault);
    }
    return { command, recover, rival: { command, refusal: TAKEN } };
  },
};

/** The person has edited every file meanwhile, and one of them in the agent's own line. */
export const applying: Operation = {
  phases: { 'saving the rescue copy': /(blobs|manifests)\//, ...MERGING },
  end: MERGED,

  async prepare(trial) {
    const clash = { 'src/0.txt': 'mine' };
    const edited = { ...files('src', 'before', 'mine'), ...clash };
    const inProject = Object.entries(edited).map(
      ([name, text]) => [path.join(trial.sandbox.root, name), text] as const,
    );
    // The script stands in for the person too, so that the edits fall within the run.
    await approveWork(trial, { ...BUILT, ...Object.fromEntries(inProject) });
    await trial.dlg(['implement', '2']);

    const command = ['apply', '2', '--go-on'];
    const merged = { ...files('src', 'after', 'mine'), ...ADDED, ...clash };

    async function recover(fault: Fault): Promise<void> {
      expectFiles(trial, fault, { ...edited, ...without(ADDED) }, merged);
      await finish(trial, command);
      expectEnd(trial, fault, merged, 'sent');
    }
    return { command, recover, rival: { command, refusal: TAKEN } };
  },
};

export const copyingIgnored: Operation = {
  phases: { 'copying files over': / packages\// },
  end: EXIT,

  async prepare(trial) {
    const installed = files('packages', 'new', 'x'.repeat(50_000));
    trial.sandbox.commit({ '.gitignore': 'packages\n' });
    await approveWork(trial, { ...installed, 'built.txt': 'built' });
    await trial.succeed(['implement', '2']);

    const mine = { 'packages/mine.txt': 'mine', 'built.txt': 'built' };
    trial.sandbox.write(mine);
    const command = ['apply', '2', '--ignored'];

    async function recover(fault: Fault): Promise<void> {
      expectFiles(trial, fault, { ...without(installed), ...mine }, { ...installed, ...mine });
      await tryCommand(trial, ...command)(TAKEN);
      expectEnd(trial, fault, { ...installed, ...mine }, 'sent');
    }
    return { command, recover, rival: { command, refusal: TAKEN } };
  },
};

export const revert: Operation = {
  phases: { 'saving the rescue copy': /(blobs|manifests)\//, ...MERGING },
  end: MERGED,

  async prepare(trial) {
    await approveWork(trial, BUILT);
    await trial.succeed(['implement', '2']);
    const edited = files('src', 'after', 'mine');
    trial.sandbox.write(edited);

    const command = ['revert', '2'];
    const reverted = { ...files('src', 'before', 'mine'), ...without(ADDED) };

    async function recover(fault: Fault): Promise<void> {
      expectFiles(trial, fault, { ...edited, ...ADDED }, reverted);
      await finish(trial, command);
      expectEnd(trial, fault, reverted, 'approved');
    }
    return { command, recover, rival: { command, refusal: TAKEN } };
  },
};

/** Either the server finishes a merge as it starts, or the same command does. */
async function finish(trial: Trial, command: string[]): Promise<void> {
  if (trial.random.below(3) === 0) await windUpByServer(trial);
  await tryCommand(trial, ...command)(TAKEN);
}

function stateOf(trial: Trial, problem: number): string | undefined {
  const sql = `SELECT state FROM Problem WHERE number = ${problem}`;
  return trial.rows<{ state: string }>(sql)[0]?.state;
}

function expectEnd(trial: Trial, fault: Fault, expected: Files, state: string, problem = 2): void {
  expectFiles(trial, fault, expected);
  expectNoOthers(trial, fault, expected);

  const found = stateOf(trial, problem);
  if (found !== state) fault(`The problem is ${found}, and not ${state}.`);
}

/** Problem 2 is decided, and a scripted agent is ready to write these files. */
async function approveWork(trial: Trial, writeFiles: Record<string, string>): Promise<Team> {
  const team = new Team(trial, { claude: [{ writeFiles, answer: 'Done.' }] });

  trial.sandbox.commit(files('src', 'before', 'before'));
  await createLedgerWithLog(trial);
  await trial.succeed(['decide', 'Files', 'Change the files', '--why', 'To take it back']);
  return team;
}
