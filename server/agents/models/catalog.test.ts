import { readFileSync } from 'node:fs';
import { quote } from 'shlex';
import { expect, onTestFinished, test, vi } from 'vitest';
import { tempFolder } from '@/server/testing/folders';
import { fakeProgram } from '@/server/testing/settings';
import { askProgram } from './ask-program';
import { listModels, type ModelSource } from './catalog';

function sourceFor(program: string, rest: Partial<ModelSource> = {}): ModelSource {
  const workdir = tempFolder();
  return { argv: [program], workdir, approved: true, presets: [], listCommand: null, ...rest };
}

function printing(name: string, output: string | object) {
  const text = typeof output === 'string' ? output : JSON.stringify(output);
  return fakeProgram(name, `echo >> "$0.calls"; printf '%s\\n' ${quote(text)}`);
}

const codexCatalog = {
  models: [
    { slug: 'sol', visibility: 'list', supported_reasoning_levels: [{ effort: 'high' }] },
    { slug: 'internal', visibility: 'hide' },
  ],
};

const claudeReply = {
  type: 'control_response',
  response: {
    response: {
      models: [{ value: 'default' }, { value: 'haiku', supportedEffortLevels: ['max'] }],
    },
  },
};

const cursorListing =
  'Available models\r\n\r\n\u001b[36mauto\u001b[0m - Auto (current)\r\n\u200bsol-high - Sol\r\n' +
  '--force - Not a model\r\n\r\nTip: use --model <id> - or /model - to switch\r\n';

test.each([
  ['codex', codexCatalog, 1, { 'codex:sol:high': '-m sol -c model_reasoning_effort=high' }],
  ['claude', claudeReply, 12, { 'claude:haiku:max': '--model haiku --effort max' }],
  ['gemini', [{ id: 'gemini-2.5-pro' }], 3, { 'gemini-2.5-pro': '--model gemini-2.5-pro' }],
  ['cursor-agent', cursorListing, 0, { auto: '--model auto', 'sol-high': '--model sol-high' }],
])('lists the models of %s after its presets', async (name, output, presetCount, expected) => {
  const { models, error } = await listModels(sourceFor(printing(name, output)));
  const listed = models.slice(presetCount).map(({ key, args }) => [key, args.join(' ')]);

  expect(error).toBeNull();
  expect(Object.fromEntries(listed)).toEqual(expected);
});

test.each([
  ['echo "Please log in" >&2; exit 1', 'Please log in'],
  ['echo Welcome', 'unknown format'],
])('falls back to presets after `%s`', async (script, cause) => {
  expect(await listModels(sourceFor(fakeProgram('codex', script)))).toMatchObject({
    models: [{ key: 'gpt-6-luna-200k-low' }],
    source: 'presets',
    error: expect.stringContaining(cause),
  });
});

test('asks again only after five minutes, or on request', async () => {
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => void vi.useRealTimers());
  const program = printing('codex', codexCatalog);
  const source = sourceFor(program);
  const calls = () => readFileSync(`${program}.calls`, 'utf8').length;

  await Promise.all([listModels(source), listModels(source)]);
  vi.advanceTimersByTime(299_000);
  await listModels(source);
  expect(calls()).toBe(1);

  vi.advanceTimersByTime(2000);
  await listModels(source);
  await listModels(source, true);
  expect(calls()).toBe(3);
});

test('reads a list command, and a saved preset wins over it', async () => {
  const listCommand = printing('list', "a\tListed\t8K\t-a\r\n\r\nb\tB\t\t--name 'two words'\r");
  const presets = [{ key: 'a', label: 'Saved', args: ['-s'] }];

  expect((await listModels(sourceFor('my-agent', { listCommand, presets }))).models).toMatchObject([
    { key: 'a', label: 'Saved', args: ['-s'] },
    { key: 'b', args: ['--name', 'two words'] },
  ]);
});

test('gives up on a program that never answers', async () => {
  const argv = [fakeProgram('codex', 'sleep 600 & wait')];
  const { failure } = await askProgram({ argv, cwd: tempFolder(), timeoutMs: 200 });

  expect(failure).toContain('gave no answer within 0.2 s');
});

test("Codex's list has the default effort first, no flag, and outlasts a failed refresh", async () => {
  const levels = ['low', 'medium', 'high'].map((effort) => ({ effort }));
  const entry = {
    visibility: 'list',
    default_reasoning_level: 'medium',
    supported_reasoning_levels: levels,
  };
  const catalog = JSON.stringify({ models: ['--yolo', 'sol'].map((slug) => ({ ...entry, slug })) });
  const source = sourceFor(
    fakeProgram('codex', `[ -e "$0.asked" ] && exit 1; : > "$0.asked"; echo ${quote(catalog)}`),
  );

  const { models } = await listModels(source);
  expect(models.slice(1).map(({ key }) => key)).toEqual([
    'codex:sol:medium',
    'codex:sol:low',
    'codex:sol:high',
  ]);
  const kept = { models, error: expect.stringContaining('could not be listed') };
  expect(await listModels(source, true)).toMatchObject(kept);
  expect(await listModels(source, true)).toMatchObject(kept);
});

test.each([
  ['opus-high-thinking - Opus 1M Thinking', 'high', '1m'],
  ['gpt-codex-max-xhigh-fast - Codex Max', 'xhigh', null],
  ['gpt-codex-max - Codex Max', null, null],
])("Cursor's entry `%s` has the effort %s and the context %s", async (entry, effort, context) => {
  const { models } = await listModels(sourceFor(printing('cursor-agent', entry)));
  expect(models).toMatchObject([{ effort, context, args: ['--model', entry.split(' ')[0]] }]);
});
