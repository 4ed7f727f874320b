import { existsSync, readFileSync, realpathSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { Command } from 'commander';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { resolvePrimary, resolveReviewer } from '@/server/agents/setup/resolve';
import { builtInTools } from '@/server/agents/tools';
import { readSettings } from '@/server/config/settings';
import { openLedger } from '@/server/ledger';
import { tempFolder, tempProject } from '@/server/testing/folders';
import { fakeProgram, writeSettings } from '@/server/testing/settings';
import { createCliContext } from '../context';
import { doctorCommand } from '../doctor';
import { modelsCommand } from '../models';
import { parseSeconds } from './arguments';
import { configCommand } from './command';

afterEach(() => {
  vi.unstubAllEnvs();
  process.exitCode = undefined;
});

function setUp(files: Record<string, string> = {}) {
  const project = tempProject({ '.decision-ledger/.gitignore': '*', ...files });
  vi.stubEnv('DLG_CONFIG', project.globalConfigFile);

  async function dlg(...args: string[]) {
    const context = createCliContext(() => project.root);
    const program = new Command();
    for (const build of [configCommand, modelsCommand, doctorCommand]) {
      program.addCommand(build(context));
    }

    const output = { stdout: '', stderr: '' };
    const spies = (['stdout', 'stderr'] as const).map((name) =>
      vi
        .spyOn(process[name], 'write')
        .mockImplementation((text) => Boolean((output[name] += text))),
    );
    await program.parseAsync(args, { from: 'user' }).finally(() => {
      for (const spy of spies) spy.mockRestore();
    });
    return output;
  }

  const config = (...args: string[]) => dlg('config', '--yes', ...args);
  return { project, dlg, config, settings: () => readSettings(project) };
}

test('an ACP agent takes any role, with its flags quoted or not', async () => {
  const { config, settings, project } = setUp();
  await config('set-acp', 'primary', 'Copilot', 'copilot', '--acp', '--allow-commands');
  await config('set-acp', 'implementer', 'Qwen', 'qwen --acp');
  const { stderr } = await config('set-acp', 'reviewer', 'Goose', 'goose acp');

  expect(settings()).toMatchObject({
    primary_command: 'copilot --acp @acp=read',
    implement_command: 'copilot --acp @acp=run',
    implementer_commands: { Qwen: 'qwen --acp @acp=edit' },
  });
  expect(await resolveReviewer(project, 'Goose')).toMatchObject({ tool: 'acp', onlyReads: true });
  expect(stderr).toContain('reads from a private copy');
  await expect(config('set-acp', 'reviewer', 'Goose', '@acp=run')).rejects.toThrow('blank');
});

test('another implementer is a built-in tool or any command, and never the primary', async () => {
  const { config, settings } = setUp();
  await config('use', 'claude');
  await config('--global', 'add-implementer', 'codex');
  await config('add-implementer', 'Mine', 'my-agent --write');
  expect(settings().implementer_commands).toEqual({
    codex: builtInTools.codex.writeCommand({ mayRunCommands: false }),
    Mine: 'my-agent --write',
  });

  await expect(config('add-implementer', 'Claude')).rejects.toThrow('is the primary');
  await expect(config('add-implementer', 'unknown')).rejects.toThrow('not a built-in tool');
  await config('remove-implementer', 'CODEX');
  expect(settings().implementer_commands).toEqual({ Mine: 'my-agent --write' });
});

describe('the primary', () => {
  test('is stored only with a terminal or --yes, and is shown first', async () => {
    const { dlg, settings } = setUp();

    await expect(dlg('config', 'use', 'claude')).rejects.toMatchObject({ code: 'forbidden' });
    expect(settings().primary_command).toBeNull();

    const { stdout, stderr } = await dlg('config', 'use', '--yes', 'Claude', '--allow-commands');
    expect(stdout).toContain(`primary_command: ${builtInTools.claude.readCommand}`);
    expect(stderr).toContain('warning: claude was not found');
    expect(settings().implement_command).toContain('--allowedTools Bash');
  });

  test('leaves nothing of the previous tool behind', async () => {
    const { config, settings } = setUp();
    await config('use', 'claude');
    await config('set-default-model', 'analyse', 'opus-1m-high');
    await config('set-model-list', 'list-claude-models');
    await config('use', 'chat', 'Grok');
    expect(settings().primary_name).toBe('Grok');

    const { stderr } = await config('set-primary', 'codex', 'codex exec');

    expect(stderr).toContain('not read-only');
    expect(settings()).toMatchObject({
      primary_chat: null,
      primary_command: 'codex exec',
      implement_command: 'codex exec',
      default_analyse_model: null,
      model_list_command: null,
    });
  });

  test('uses the name that Cursor is installed under', async () => {
    const { config, settings } = setUp();
    const bin = tempFolder();
    symlinkSync(fakeProgram('cursor-agent', ''), path.join(bin, 'agent'));
    vi.stubEnv('PATH', bin);
    await config('use', 'cursor');

    expect(settings().primary_command).toMatch(/^agent -p /);
  });

  test('does not take another program named agent for Cursor', async () => {
    const { config, settings } = setUp();
    vi.stubEnv('PATH', path.dirname(fakeProgram('agent', '')));

    expect((await config('use', 'cursor')).stderr).toContain('cursor-agent was not found');
    expect(settings().primary_command).toMatch(/^cursor-agent -p /);
  });

  test.each([
    ['claude', 'ANTHROPIC_API_KEY', 'key', 'billed to the key in ANTHROPIC_API_KEY'],
    ['claude', 'ANTHROPIC_API_KEY', '', 'billed to the account'],
    ['codex', 'CODEX_API_KEY', 'key', 'billed to the key in CODEX_API_KEY'],
    ['gemini', 'GEMINI_API_KEY', '', 'needs an API key or a licence'],
  ])('says who pays for %s with %s=%s', async (tool, variable, value, words) => {
    vi.stubEnv(variable, value);
    expect((await setUp().config('use', tool)).stderr).toContain(words);
  });

  test('gives the commands of Codex the network only with --allow-commands', async () => {
    const { config, settings } = setUp();

    expect((await config('use', 'codex')).stderr).toContain('may they use the network');
    expect(settings().implement_command).not.toContain('network_access');
    await config('use', 'codex', '--allow-commands');
    expect(settings().implement_command).toContain('network_access=true');
  });
});

describe('runners', () => {
  test('set-runner adds the reviewer and approves its read-only line', async () => {
    const { project, config, settings } = setUp();
    await config('set-runner', 'Second', 'codex');
    await config('set-runner', 'second', 'gemini');

    expect(settings()).toMatchObject({
      secondary_names: ['Second'],
      runner_confirmed: [builtInTools.gemini.readCommand],
    });
    expect((await resolveReviewer(project, 'Second')).tool).toBe('gemini');
  });

  test.each([
    [['codex'], builtInTools.codex.readCommand],
    [['a', 'claude', '-p', '--model', 'two words', '--yes'], "claude -p --model 'two words'"],
    [['a', 'codex', 'exec', '--json', '--', '-'], 'codex exec --json -- -'],
    [['a', '--', 'mine', '-y'], 'mine -y'],
  ])('set-runner %j stores `%s`', async (args, command) => {
    const { config, settings } = setUp();
    await config('set-runner', ...args);
    expect(settings().secondary_commands).toEqual({ [args[0]]: command });
  });

  test('a global runner is approved, and can be removed, per project', async () => {
    const { project, config, settings } = setUp();
    await config('--global', 'set-runner', 'second', 'claude -p');
    await expect(resolveReviewer(project, 'second')).rejects.toThrow('not approved');

    await config('approve-runners');
    expect((await resolveReviewer(project, 'second')).argv).toEqual(['claude', '-p']);

    await config('unset-runner', 'second');
    expect(settings()).toMatchObject({ secondary_names: ['second'], runner_confirmed: [] });
    expect(settings().secondary_commands).toEqual({});
    expect(readFileSync(project.globalConfigFile, 'utf8')).toContain('claude -p');
  });

  test("another tool does not get the reviewer's inherited model", async () => {
    const { project, config } = setUp();
    writeSettings(project, 'global', {
      secondary_names: ['second'],
      secondary_commands: { second: 'claude -p' },
      review_models: { second: 'opus-1m-high' },
    });
    await config('set-runner', 'second', 'codex');

    expect((await resolveReviewer(project, 'second')).model).toBeNull();
  });

  test('invisible characters in a command are spelled out', async () => {
    const { stdout } = await setUp().config('set-runner', 'second', 'run \u001b[8m--hidden');
    expect(stdout).toContain('run \\u{1b}[8m--hidden');
  });
});

test('presets are added, listed, chosen and removed', async () => {
  const { project, dlg, config } = setUp();
  await config('use', 'claude');
  await config('add-model', 'big', 'Big', '1M', '--model', 'opus', '--context', '1M', '--', '-x');
  await config('init-models');
  await config('set-default-model', 'implement', 'big');

  expect((await dlg('models')).stdout).toMatch(/^big\tBig\topus\t1m\t\nopus-200k-low\t/);
  expect(JSON.parse((await dlg('models', '--json')).stdout).models).toHaveLength(13);
  expect((await resolvePrimary(project, 'implement')).argv.join(' ')).toMatch(/opus\[1m\] -x$/);

  await config('remove-model', 'big');
  expect((await resolvePrimary(project, 'implement')).model).toBeNull();
});

test('add-model warns once of an unknown effort, and saves it', async () => {
  const { config, settings } = setUp();
  const add = (effort: string) =>
    config('add-model', 'k', 'L', 'C', '--tool', 'claude', '--model', 'm', '--effort', effort);

  expect((await add('max')).stderr).toBe('');
  expect((await add('huge')).stderr.match(/huge/g)).toHaveLength(1);
  expect(settings().models).toMatchObject([{ effort: 'huge' }]);
});

test('the settings of runs are stored and shown', async () => {
  const { project, config } = setUp({ 'api/a': '' });
  const workdir = realpathSync(path.join(project.root, 'api'));
  await config('set-workdir', workdir);
  await config('codex-folder', 'plain');
  await config('set-check', 'npm test');
  await config('set-check', `sh -c 'make && make check'`);
  await config('unset-check', 'npm test');
  await config('set-timeout', 'reviewer', '1h30m');
  await config('set-limit', 'keyless-runs', '0');
  await config('--global', 'set-secondaries', 'Grok,', 'Le Chat');

  expect(JSON.parse((await config('show')).stdout)).toMatchObject({
    workdir,
    codex_plain_folder: workdir,
    checks: [`sh -c 'make && make check'`],
    reviewer_timeout_seconds: 5400,
    keyless_runs_per_day: 0,
  });
  expect(JSON.parse((await config('show', '--global')).stdout)).toEqual({
    secondary_names: ['Grok', 'Le Chat'],
  });
});

test.each([
  [['use', 'grok'], 'not a built-in tool'],
  [['set-primary', 'mine', ' '], 'is blank'],
  [['set-runner', 'a', 'run "open'], 'cannot be split'],
  [['set-runner', 'a', '--model', 'x'], 'starts with the flag'],
  [['set-runner', '--force', 'claude'], 'is a flag'],
  [['set-runner', 'a'], 'needs a command'],
  [['set-runner', ' ', 'run'], 'cannot be blank'],
  [['set-check', 'npm test && npm run lint'], 'without a shell'],
  [['set-check', 'CI=1 npm test'], 'without a shell'],
  [['unset-runner', 'nobody'], 'has no runner'],
  [['set-workdir', '/no/such/folder'], 'not a folder'],
  [['--global', 'set-workdir', '/'], 'one project'],
  [['set-limit', 'concurrent-runs', '0'], 'max_concurrent_runs'],
  [['set-default-model', 'analyse', 'opus-1m-high'], 'No primary'],
  [['add-model', 'k', 'L', 'C', '--tool', 'codex', '--model', 'm', '--context', '1m'], 'context'],
])('%j is refused and stores nothing', async (args, cause) => {
  const { project, config } = setUp();

  await expect(config(...args)).rejects.toThrow(cause);
  expect([project.trustFolder, project.globalConfigFile].filter(existsSync)).toEqual([]);
});

test('durations need a unit', () => {
  expect(['90s', '1h30m', '1.5H', '10 min'].map(parseSeconds)).toEqual([90, 5400, 5400, 600]);
  for (const text of ['30', '1h30', '1,5h', '-5m', '0s', '500ms']) {
    expect(() => parseSeconds(text)).toThrow('with its unit');
  }
});

describe('doctor', () => {
  const claude = (status: number) =>
    fakeProgram('claude', `[ "$1" = --version ] && echo 2.1.0 || exit ${status}`);

  test('passes a sound setup, and only warns of a command that is not read-only', async () => {
    const { project, dlg, config } = setUp();
    await (await openLedger(project)).close();
    await config('set-primary', 'claude', `${claude(0)} -p`);

    const { stdout } = await dlg('doctor');

    expect(stdout).toMatch(/^ok +Claude Code: 2\.1\.0 at /m);
    expect(stdout).toMatch(/^warning +Primary \(analyse\): .*not read-only/m);
    expect(stdout).toMatch(/^warning +Claude Code: Before 2\.1\.248 .*@path/m);
    expect(process.exitCode).toBeUndefined();
  });

  test('gives the fix for each fault, and starts no unapproved runner', async () => {
    const { project, dlg, config } = setUp();
    const unapproved = fakeProgram('gemini', 'echo > "$0.ran"');
    await config('set-primary', 'claude', `${claude(1)} -p`);
    await config('set-runner', 'second', 'codex exec');
    await config('--global', 'set-runner', 'third', unapproved);
    await config('set-secondaries', 'second', 'third');

    const { findings } = JSON.parse((await dlg('doctor', '--json')).stdout);

    expect(findings.filter(({ status }) => status === 'fault').map(({ fix }) => fix)).toEqual([
      expect.stringContaining(`--dir ${project.root} init`),
      'Run `claude auth login`.',
      expect.stringContaining('Install it'),
      expect.stringContaining('codex-folder plain'),
    ]);
    expect(existsSync(`${unapproved}.ran`)).toBe(false);
    expect(process.exitCode).toBe(1);
  });

  test('reports a malformed settings file beside the other findings', async () => {
    const { project, dlg } = setUp();
    writeSettings(project, 'global', { checks: 'npm test' });

    expect((await dlg('doctor')).stdout).toMatch(/^ok +git[^]*^fault +Settings: .*checks/m);
  });
});
