import { expect, onTestFinished, test } from 'vitest';
import { mintKey } from '@/server/config/keys';
import { openLedger } from '@/server/ledger';
import { tempProject } from '@/server/testing/folders';
import { writeSettings } from '@/server/testing/settings';
import { createContext } from '../context';
import { createCallerFactory } from '../procedures';
import { settingsRouter } from './settings';

async function setUp() {
  const project = tempProject();
  writeSettings(project, 'global', {
    primary_command: 'claude -p',
    secondary_names: ['Grok', 'second'],
    secondary_commands: { second: 'codex exec' },
  });
  const ledger = await openLedger(project);
  onTestFinished(() => ledger.close());

  const caller = async (key?: string) =>
    createCallerFactory(settingsRouter)(await createContext(ledger, { channel: 'cli', key }));
  const { secret } = await mintKey(project, { name: 'test' });
  return { project, agent: await caller(), person: await caller(secret) };
}

test('setup names what is configured, and the command for each missing step', async () => {
  const { project, agent } = await setUp();
  const setup = await agent.setup();

  expect(setup).toMatchObject({ primary: { name: 'claude' }, primarySource: 'global' });
  expect(setup.tools.map(({ installed }) => installed)).toEqual(Array(5).fill(false));
  expect(setup.tools[0].commands.global.mayRunCommands).toContain(
    `--dir ${project.root} config --global use codex --allow-commands`,
  );
  expect(setup.reviewers.map(({ setupCommand }) => setupCommand)).toEqual([
    expect.stringContaining('config set-runner Grok'),
    expect.stringContaining('config approve-runners'),
  ]);
});

test('the person changes preferences, and nobody changes commands', async () => {
  const { agent, person } = await setUp();
  const values = { cycleRounds: 2, defaultAnalyseModel: 'opus-1m-low', secondaryNames: ['Mine'] };

  await expect(agent.updatePreferences({ values })).rejects.toThrow('Only the person');
  await expect(person.updatePreferences({ values: { primaryCommand: 'x' } })).rejects.toThrow(
    'only in a terminal',
  );
  await expect(person.updatePreferences({ values: { defaultAnalyseModel: 'x' } })).rejects.toThrow(
    'not one of the models',
  );

  expect((await person.updatePreferences({ values })).preferences).toMatchObject({
    effective: values,
    project: values,
    global: { cycleRounds: null, secondaryNames: ['Grok', 'second'] },
  });

  await person.rememberProblem({ problemId: 12 });
  expect(await person.inherit({ group: 'reviewers' })).toMatchObject({
    reviewers: [{ name: 'Grok' }, { name: 'second' }],
    lastProblemId: 12,
  });
});

test('models are the presets when the tool cannot be asked, and none for a chat', async () => {
  const { agent } = await setUp();

  expect(await agent.models()).toMatchObject({
    models: { length: 12 },
    error: expect.stringContaining('claude was not found'),
  });
  expect((await agent.models({ reviewer: 'Grok' })).models).toEqual([]);
});
