import { existsSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { readSettings } from '@/server/config/settings';
import { tempFolder, tempProject } from '@/server/testing/folders';
import { fakeProgram, writeSettings } from '@/server/testing/settings';
import { builtInTools } from '../tools';
import { modelsFor, savePreferences } from './model-choices';
import { setupOverview } from './overview';
import { implementMayRunCommands, reviewersOf } from './participants';
import { resolvePrimary, resolveReviewer } from './resolve';

function projectWith(own: object, global: object = {}) {
  const project = tempProject();
  writeSettings(project, 'project', own);
  writeSettings(project, 'global', global);
  return project;
}

const notConfigured = (fix: string) => ({
  code: 'not_configured',
  fix: expect.stringContaining(fix),
});

describe('the primary', () => {
  test.each([
    [{}, 'analyse', 'config use'],
    [{ primary_chat: 'Grok' }, 'analyse', 'paste the answer'],
    [{ primary_command: 'codex exec' }, 'implement', 'config use codex'],
    [{ primary_command: 'mine' }, 'implement', 'config set-primary'],
    [{ primary_command: 'mine', workdir: 'gone' }, 'analyse', 'config set-workdir'],
  ] as const)('with %j cannot %s', async (own, stage, fix) => {
    await expect(resolvePrimary(projectWith(own), stage)).rejects.toMatchObject(notConfigured(fix));
  });

  test('takes a model per stage or per run', async () => {
    const project = projectWith({
      primary_command: 'claude -p',
      implement_command: 'claude -p --permission-mode acceptEdits',
      default_analyse_model: 'opus-1m-high',
    });

    expect(await resolvePrimary(project, 'analyse', '')).toEqual({
      name: 'claude',
      tool: 'claude',
      argv: ['claude', '-p', '--model', 'opus[1m]', '--effort', 'high'],
      model: 'opus-1m-high',
      workdir: project.root,
      timeoutMs: 1_800_000,
      onlyReads: true,
    });
    expect((await resolvePrimary(project, 'implement')).model).toBeNull();
    expect((await resolvePrimary(project, 'analyse', 'none')).argv).toEqual(['claude', '-p']);
    expect((await resolvePrimary(project, 'analyse', 'sonnet-200k-low')).argv).toContain('sonnet');
  });

  test.each(['--yolo', 'gpt-6-luna-200k-low', 'claude:opus:high'])(
    'refuses the unlisted model %s',
    async (model) => {
      const project = projectWith({ primary_command: 'claude -p' });
      await expect(resolvePrimary(project, 'analyse', model)).rejects.toThrow('is not one of');
    },
  );

  test.each(['codex exec -m mine', 'codex exec --model=mine', `codex exec -c 'model="mine"'`])(
    '%s keeps its own model over a default, and refuses a choice',
    async (command) => {
      const other = 'gpt-6-luna-200k-low';
      const project = projectWith({ primary_command: command, default_analyse_model: other });
      const agent = await resolvePrimary(project, 'analyse');

      await expect(resolvePrimary(project, 'analyse', other)).rejects.toThrow('its own model');
      expect(agent.model).toBe('mine');
      expect(agent.argv).not.toContain('gpt-6-luna');
    },
  );

  test('runs a saved default although the list cannot be read', async () => {
    const own = { primary_command: 'codex exec', default_analyse_model: 'codex:gpt-7:high' };
    const { argv } = await resolvePrimary(projectWith(own), 'analyse');

    expect(argv.join(' ')).toBe('codex exec -m gpt-7 -c model_reasoning_effort=high');
  });

  test('plain-folder mode holds for analyses in the approved folder', async () => {
    const workdir = tempFolder();
    const own = { primary_command: 'codex exec', implement_command: 'codex exec' };
    const approved = projectWith({ ...own, workdir, codex_plain_folder: workdir });
    const moved = projectWith({ ...own, codex_plain_folder: workdir });

    expect((await resolvePrimary(approved, 'analyse')).argv.join(' ')).toBe(
      'codex exec --skip-git-repo-check --sandbox read-only',
    );
    expect((await resolvePrimary(approved, 'implement')).argv).toEqual(['codex', 'exec']);
    expect((await resolvePrimary(moved, 'analyse')).argv).toEqual(['codex', 'exec']);
  });

  test.each([
    [builtInTools.claude.writeCommand({ mayRunCommands: false }), false],
    [builtInTools.claude.writeCommand({ mayRunCommands: true }), true],
    [builtInTools.gemini.writeCommand({ mayRunCommands: true }), true],
    [builtInTools.codex.writeCommand({ mayRunCommands: false }), true],
    ['gemini --approval-mode auto_edit', null],
    ['my-agent', null],
  ])('whether `%s` may run commands is %s', (command, expected) => {
    const project = projectWith({ primary_command: command, implement_command: command });
    expect(implementMayRunCommands(readSettings(project))).toBe(expected);
  });

  test.each([true, false])('setup sees that Codex has the network: %s', (mayRunCommands) => {
    const implement_command = builtInTools.codex.writeCommand({ mayRunCommands });
    const setup = setupOverview(projectWith({ primary_command: 'codex exec', implement_command }));

    const { fix } = setup.warnings.find(({ detail }) => detail.includes('not read-only'));
    expect(fix.endsWith('use codex --allow-commands')).toBe(mayRunCommands);
    expect(setup.allowsCommands).toBe(mayRunCommands);
  });
});

describe('a reviewer', () => {
  test('is neither run nor asked for models until its exact command is approved', async () => {
    const program = fakeProgram('cursor-agent', 'echo > "$0.ran"; echo "fast - Fast"');
    const global = { secondary_names: ['Cursor'], secondary_commands: { Cursor: `${program} -p` } };
    const project = projectWith({ runner_confirmed: [program] }, global);

    await expect(resolveReviewer(project, 'Cursor')).rejects.toMatchObject(
      notConfigured('config approve-runners'),
    );
    expect((await modelsFor(project, { reviewer: 'Cursor' })).models).toEqual([]);
    expect(existsSync(`${program}.ran`)).toBe(false);

    writeSettings(project, 'project', { runner_confirmed: [`${program} -p`] });
    await expect(
      savePreferences(project, 'project', { review_models: { Cursor: 'slow' } }),
    ).rejects.toThrow('is not one of');
    await savePreferences(project, 'project', { review_models: { Cursor: 'fast' } });

    expect(await resolveReviewer(project, 'cursor')).toMatchObject({
      name: 'Cursor',
      argv: [program, '-p', '--model', 'fast'],
      timeoutMs: 600_000,
      onlyReads: true,
    });
  });

  test.each(['Grok', 'constructor'])('named %s has no runner until one is set', async (name) => {
    const project = projectWith({ secondary_names: [name] });
    await expect(resolveReviewer(project, name)).rejects.toMatchObject(
      notConfigured(`config set-runner ${name}`),
    );
  });

  test('is described from the settings', () => {
    const project = projectWith({
      primary_command: 'claude -p',
      secondary_names: ['twin', 'other', 'ide'],
      secondary_with_code: ['IDE'],
      secondary_commands: { twin: 'claude -p --verbose', other: 'claude -p --model haiku' },
      runner_confirmed: ['claude -p --verbose'],
      reviewer_labels: { ide: 'Cursor chat' },
    });

    expect(reviewersOf(readSettings(project))).toMatchObject([
      { label: 'twin', runner: 'approved', tool: 'claude', model: null, sameAsPrimary: true },
      { runner: 'unapproved', model: 'haiku', sameAsPrimary: false, hasCode: false },
      { label: 'Cursor chat', runner: 'none', tool: null, hasCode: true },
    ]);
  });
});

test('a runner that names its own model refuses another, but not a saved default', async () => {
  const command = 'claude -p --model mine';
  const project = projectWith({
    secondary_names: ['ada'],
    secondary_commands: { ada: command },
    runner_confirmed: [command],
    review_models: { ada: 'opus-1m-high' },
  });

  await expect(resolveReviewer(project, 'ada', 'opus-1m-low')).rejects.toMatchObject({
    code: 'invalid_input',
    message: expect.stringContaining('its own model'),
  });
  for (const model of ['', 'none', 'mine']) {
    expect((await resolveReviewer(project, 'ada', model)).model).toBe('mine');
  }
});

test.each(['-C /else', '-C/else', '--cd /else', '--cd=/else'])(
  'plain-folder mode refuses a preset with %s',
  async (args) => {
    const workdir = tempFolder();
    const own = {
      primary_command: 'codex exec',
      workdir,
      models: [{ key: 'away', args: args.split(' ') }],
    };

    await expect(
      resolvePrimary(projectWith({ ...own, codex_plain_folder: workdir }), 'analyse', 'away'),
    ).rejects.toThrow('changes directory');
    expect((await resolvePrimary(projectWith(own), 'analyse', 'away')).model).toBe('away');
  },
);

test('added flags go before `--`, and what follows it is no flag', async () => {
  const workdir = tempFolder();
  const project = projectWith({
    primary_command: 'codex exec -- --sandbox',
    workdir,
    codex_plain_folder: workdir,
    models: [{ key: 'sol', args: ['-m', 'sol'] }],
  });

  expect((await resolvePrimary(project, 'analyse', 'sol')).argv.join(' ')).toBe(
    'codex exec --skip-git-repo-check --sandbox read-only -m sol -- --sandbox',
  );
});
