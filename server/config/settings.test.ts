import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { tempProject } from '@/server/testing/folders';
import { writeSettings } from '@/server/testing/settings';
import { inherit, remember, updatePreferences } from './preferences';
import { primarySourceOf, readSettings } from './settings';

const GO_FILE = {
  primary_name: 'claude',
  primary_command: 'claude -p',
  implement_command: 'claude -p --permission-mode acceptEdits',
  default_analyse_model: 'opus-1m-high',
  default_implement_model: '',
  secondary_names: ['gemini', 'reviewer-1'],
  secondary_with_code: null,
  secondary_commands: { gemini: 'gemini', 'reviewer-1': 'codex exec' },
  review_models: null,
  models: null,
  cycle_rounds: 0,
  theme: { from: 'a later version' },
};

describe('reading', () => {
  test('gives defaults, no primary, and writes nothing', () => {
    const project = tempProject();

    expect(readSettings(project)).toMatchObject({
      primary_command: null,
      implement_command: null,
      workdir: project.root,
      secondary_names: [],
      secondary_commands: {},
      anonymous_reviewers: true,
      primary_timeout_seconds: 1800,
    });
    expect(readdirSync(path.dirname(project.globalConfigFile))).toEqual([]);
  });

  test("takes the Go program's file, also with a BOM and CRLF", () => {
    const project = tempProject();
    const text = JSON.stringify(GO_FILE, null, 2).replaceAll('\n', '\r\n');
    writeSettings(project, 'global', `\uFEFF${text}`);

    expect(readSettings(project)).toMatchObject({
      primary_command: 'claude -p',
      default_implement_model: null,
      secondary_with_code: [],
      review_models: {},
      models: [],
      cycle_rounds: 1,
    });
  });

  test('ignores project-only keys in the global file, and keys in another case', () => {
    const project = tempProject();
    writeSettings(project, 'global', { workdir: '/', runner_confirmed: ['x'], port: 'any' });
    writeSettings(project, 'project', { Primary_Command: 'other', CHECKS: ['other'] });

    expect(readSettings(project)).toMatchObject({
      workdir: project.root,
      runner_confirmed: [],
      port: null,
      primary_command: null,
      checks: [],
    });
  });

  test('merges maps per entry, ignoring case, and null removes an entry', () => {
    const project = tempProject();
    writeSettings(project, 'global', { secondary_commands: { a: 'one', b: 'two', c: 'three' } });
    writeSettings(project, 'project', { secondary_commands: { A: 'mine', b: null } });

    expect(readSettings(project).secondary_commands).toEqual({ A: 'mine', c: 'three' });
  });

  test("a project's primary takes nothing from the global one", () => {
    const project = tempProject();
    writeSettings(project, 'global', { ...GO_FILE, model_list_command: 'list' });
    writeSettings(project, 'project', { primary_command: 'codex exec' });

    expect(readSettings(project)).toMatchObject({
      primary_name: null,
      implement_command: null,
      default_analyse_model: null,
      model_list_command: null,
    });
  });

  test.each([
    ['{"cycle_rounds": "2"}', 'cycle_rounds'],
    ['{"secondary_commands": {"a": "run \'open"}}', 'secondary_commands.a'],
    ['{"secondary_names": ["Grok", "grok"]}', 'listed twice'],
    ['[]', 'expected object'],
    ['{"cycle_rounds": 2,', 'JSON'],
  ])('%s is reported and never overwritten', async (text, cause) => {
    const project = tempProject();
    const file = writeSettings(project, 'global', text);

    expect(() => readSettings(project)).toThrow(file);
    await expect(updatePreferences(project, 'global', { cycle_rounds: 1 })).rejects.toThrow(cause);
    expect(readFileSync(file, 'utf8')).toBe(text);
  });
});

describe('writing', () => {
  test('changes only the given keys, in a private file outside the project', async () => {
    const project = tempProject();
    const file = writeSettings(project, 'global', GO_FILE);

    await updatePreferences(project, 'global', { cycle_rounds: 3 });
    await remember(project, { port: 8766 });
    await remember(project, { last_problem_id: 7 });

    expect(JSON.parse(readFileSync(file, 'utf8'))).toEqual({ ...GO_FILE, cycle_rounds: 3 });
    expect(statSync(file).mode & 0o777).toBe(0o600);
    expect(readSettings(project)).toMatchObject({ port: 8766, last_problem_id: 7 });
    expect(readdirSync(project.root)).toEqual([]);
  });

  test.each([
    [{ primary_command: 'x' }, 'refused', 'config set-primary'],
    [{ cycle_rounds: 2, checks: ['x'] }, 'refused', 'config set-check'],
    [{ runner_confirmed: ['x'] }, 'refused', 'config approve-runners'],
    [{ Primary_Command: 'x' }, 'invalid_input', 'Use one of'],
    [{ constructor: 'x' }, 'invalid_input', 'Use one of'],
    [{ cycle_rounds: 4 }, 'invalid_input', 'Nothing was changed'],
    [{ review_models: { a: '--yolo' } }, 'invalid_input', 'Nothing was changed'],
    [{ secondary_names: ['two\nlines'] }, 'invalid_input', 'Nothing was changed'],
    [{ secondary_names: ['x'.repeat(61)] }, 'invalid_input', 'Nothing was changed'],
  ])('refuses %j', async (values, code, fix) => {
    const project = tempProject();

    await expect(updatePreferences(project, 'project', values)).rejects.toMatchObject({
      code,
      fix: expect.stringContaining(fix),
    });
    expect(existsSync(project.trustFolder)).toBe(false);
  });

  test('a chat primary hides the commands, and removing it brings them back', async () => {
    const project = tempProject();
    writeSettings(project, 'project', GO_FILE);

    expect(await updatePreferences(project, 'project', { primary_chat: 'Grok' })).toMatchObject({
      primary_name: 'Grok',
      primary_command: null,
    });
    expect(await updatePreferences(project, 'project', { primary_chat: null })).toMatchObject({
      primary_name: 'claude',
      primary_command: 'claude -p',
    });
  });

  test('inheriting the primary needs a global one', async () => {
    const project = tempProject();
    writeSettings(project, 'project', { primary_command: 'mine', cycle_rounds: 2 });
    await expect(inherit(project, 'primary')).rejects.toMatchObject({ code: 'refused' });

    writeSettings(project, 'global', GO_FILE);
    await inherit(project, 'primary');

    expect(primarySourceOf(project)).toBe('global');
    expect(readSettings(project)).toMatchObject({ primary_command: 'claude -p', cycle_rounds: 2 });
  });

  test('processes that write at once lose nothing', async () => {
    const project = tempProject();
    const file = writeSettings(project, 'global', {});
    const writer = `
      import { updateLayer } from './server/config/layers';
      const [path, name] = process.argv.slice(1);
      await Promise.all([1, 2, 3, 4, 5].map((n) => updateLayer({ scope: 'global', path },
        (layer) => ({ checks: [...(layer.checks ?? []), name + n] }))));`;

    const flags = ['--import', 'tsx', '--input-type', 'module', '--eval', writer];
    await Promise.all(['a', 'b', 'c'].map((name) => execa('node', [...flags, file, name])));

    expect(new Set(readSettings(project).checks).size).toBe(15);
  });
});
