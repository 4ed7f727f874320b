import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { layerFileOf } from '@/server/config/layer-file';
import { scriptedAgent } from '@/server/testing/scripted-agent';
import { command as tryCommand } from '../support/attempts';
import { until } from '../support/child';
import { serve } from '../support/server';
import type { Trial } from '../support/trial';
import { createLedger } from '../support/writes';
import type { Operation } from './operation';

const FILES = 20;

const MERGING = {
  'staging files': /journals\//,
  'putting files in place': /^(rename|unlink|rm) (src|added)\/\d/,
  'recording it': /BEGIN IMMEDIATE/,
};

/** The agent changes the first line of each file in `src`, and the person the last. */
function files(folder: string, first: string, last: string): Record<string, string> {
  const names = Array.from({ length: FILES }, (_, n) => `${folder}/${n}.txt`);
  return Object.fromEntries(names.map((name) => [name, [first, name, '', last].join('\n')]));
}

const BUILT = { ...files('src', 'after', 'before'), ...files('added', 'new', 'new') };

export const implementation: Operation = {
  phases: {
    'making the copy': /\/clock$/,
    'the agent’s run': /^start (?!git ).*claude/,
    'saving the result': /manifests\//,
    ...MERGING,
  },
  end: /^rm journals\//,

  async prepare(trial) {
    await approveWork(trial);

    async function recover(fault: (line: string) => void): Promise<void> {
      await windUpByServer(trial);
      trial.sandbox.write({ 'mine.txt': 'mine' });

      const [latest] = await workOn(trial);
      if (latest?.outcome !== 'sent') {
        expectFiles(trial, files('src', 'before', 'before'), fault);
        await trial.succeed([latest?.agentSucceeded ? 'apply' : 'implement', '2']);
      }
      expectFiles(trial, { ...BUILT, 'mine.txt': 'mine' }, fault);
      await expectState(trial, 'sent', fault);
    }
    return { command: ['implement', '2'], recover };
  },
};

export const revert: Operation = {
  phases: { 'saving the rescue copy': /(blobs|manifests)\//, ...MERGING },
  end: /^rm journals\//,

  async prepare(trial) {
    await approveWork(trial);
    await trial.succeed(['implement', '2']);
    trial.sandbox.write(files('src', 'after', 'mine'));
    const command = ['revert', '2'];

    async function recover(fault: (line: string) => void): Promise<void> {
      // Either the server finishes it as it starts, or the same command does.
      if (trial.random.pick(['server', 'command']) === 'server') await windUpByServer(trial);
      await tryCommand(trial, ...command)(/no changes to revert/);

      const left = trial.sandbox.git('ls-files', '--others', ':!.decision-ledger');
      if (left !== '') fault(`These were not removed:\n${left}`);
      expectFiles(trial, files('src', 'before', 'mine'), fault);
      await expectState(trial, 'approved', fault);
    }
    return { command, recover };
  },
};

async function workOn(trial: Trial): Promise<{ outcome: string; agentSucceeded: boolean }[]> {
  return (JSON.parse(await trial.succeed(['show', '2', '--json'])) as { work: [] }).work;
}

function expectFiles(
  { sandbox }: Trial,
  expected: Record<string, string>,
  fault: (line: string) => void,
): void {
  const wrong = Object.keys(expected).filter((name) => sandbox.read(name) !== expected[name]);
  if (wrong.length > 0) fault(`These are not as they should be: ${wrong.join(', ')}`);
}

async function expectState(
  trial: Trial,
  expected: string,
  fault: (line: string) => void,
): Promise<void> {
  const { state } = JSON.parse(await trial.succeed(['status', '2', '--json'])) as { state: string };
  if (state !== expected) fault(`The problem is ${state}, and not ${expected}.`);
}

async function windUpByServer(trial: Trial): Promise<void> {
  const server = await serve(trial);
  await until('the job is wound up', async () => {
    const answer = await fetch(`${server.url}api/problems/2/job`);
    return ((await answer.json()) as { job?: { state: string } }).job?.state !== 'running';
  });
  await server.process.kill('SIGTERM');
}

/** Problem 2 is decided, and a scripted agent is ready to change some files and add as many. */
async function approveWork(trial: Trial): Promise<void> {
  const { sandbox } = trial;
  const agent = scriptedAgent(path.join(sandbox.folder, 'agent'), 'claude', [
    { writeFiles: BUILT, answer: 'Done.' },
  ]);
  const settings = layerFileOf(sandbox.project, 'project').path;
  mkdirSync(path.dirname(settings), { recursive: true });
  writeFileSync(
    settings,
    JSON.stringify({
      primary_name: 'claude',
      primary_command: agent.command,
      implement_command: agent.command,
    }),
  );

  sandbox.commit(files('src', 'before', 'before'));
  await createLedger(trial);
  await trial.succeed(['decide', 'Files', 'Change the files', '--why', 'To take it back']);
}
