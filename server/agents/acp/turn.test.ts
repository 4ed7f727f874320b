import { symlinkSync } from 'node:fs';
import path from 'node:path';
import { expect, test, vi } from 'vitest';
import { LEDGER_FOLDER } from '@/server/config/project';
import { acpAgent, type AcpScript } from '@/server/testing/acp-script';
import { tempFolder } from '@/server/testing/folders';
import { isAlive } from '../processes';
import { runAgent } from '../run-agent';
import { toolOf } from '../tools';
import type { ProcessIdentity } from '../types';

function start(script: AcpScript, { access = 'read', workdir = tempFolder(), program = [] } = {}) {
  const { argv, log } = acpAgent(tempFolder(), script);
  const command = [...(program.length > 0 ? program : argv), `@acp=${access}`];
  const controller = new AbortController();
  const seen = { progress: '', process: null as ProcessIdentity | null };

  const result = runAgent(
    { name: 'Goose', tool: toolOf(command), argv: command, model: null, workdir, timeoutMs: 1e5 },
    {
      prompt: 'Review @notes.txt ✓',
      signal: controller.signal,
      maxAnswerBytes: 1e6,
      onSpawn: async (identity) => void (seen.process = identity),
      onProgress: (text) => (seen.progress += text),
      onUsage() {},
    },
  );
  return { result, log, seen, cancel: () => controller.abort() };
}

const call = (fields: object) => ({
  update: { sessionUpdate: 'tool_call', toolCallId: 'a', ...fields },
});
const callUpdate = (fields: object) => call({ sessionUpdate: 'tool_call_update', ...fields });
const cost = (amount: number, currency = 'USD') => ({
  update: { sessionUpdate: 'usage_update', used: 9, size: 99, cost: { amount, currency } },
});

test('the whole turn is the reply, whatever else the agent prints, and its process ends', async () => {
  const complaints = vi.spyOn(console, 'error');
  const aside = { sessionUpdate: 'agent_message_chunk', content: { type: 'text', text: 'Aside' } };
  const { result, log, seen } = start({
    steps: [
      { print: 'Loaded cached credentials.' },
      { update: { sessionUpdate: 'agent_thought_chunk', content: { text: 'Private' } } },
      { say: '[K1] DISAGREE: ' },
      { say: 'it races' },
      call({ kind: 'read', title: 'read', status: 'pending' }),
      callUpdate({ status: 'completed', locations: [{ path: 'notes.txt' }] }),
      { update: { sessionUpdate: 'from_a_later_version' } },
      { update: aside, sessionId: 'sub-agent' },
      { say: 'That stands.' },
    ],
  });

  expect(await result).toMatchObject({
    failure: null,
    messages: ['[K1] DISAGREE: it races', 'That stands.'],
    withoutSight: null,
    usage: null,
  });
  expect(seen.progress).toBe('Thinking…\n[K1] DISAGREE: it races\n→ read notes.txt\nThat stands.');
  expect(log()).toMatchObject([{ prompt: 'Review @notes.txt ✓', args: [] }]);
  expect(await isAlive(seen.process)).toBe(false);
  expect(complaints).not.toHaveBeenCalled();
});

test.each([
  ['includes', { inputTokens: 3600, totalTokens: 3750 }],
  ['leaves out', { inputTokens: 3000, totalTokens: 3771 }],
])('input that %s the cache is counted once', async (_how, tokens) => {
  const usage = { ...tokens, outputTokens: 150, cachedReadTokens: 600, thoughtTokens: 21 };
  const steps = [cost(0.1), { say: 'Done' }, cost(0.25), cost(40, 'JPY')];

  expect((await start({ steps, result: { usage } }).result).usage).toMatchObject({
    inputTokens: 3600,
    cacheReadTokens: 600,
    outputTokens: 171,
    reasoningTokens: 21,
    costUsd: 0.25,
    sessionId: 'session-1',
    partial: false,
  });
});

test.each([
  ['read', ['read']],
  ['edit', ['read', 'edit']],
  ['run', ['read', 'edit', 'execute', 'other']],
])('@acp=%s grants %j once, and nothing outside its folder', async (access, granted) => {
  const workdir = tempFolder();
  symlinkSync(tempFolder(), path.join(workdir, 'link'));
  const asked = [
    ...['read', 'edit', 'execute', 'other'].map((kind) => [kind, 'src/a.ts']),
    ['read', '../secret'],
    ['edit', 'link/a.ts'],
  ];
  const steps = asked.map(([kind, file], index) => ({
    ask: { toolCallId: `${index}`, kind, title: 'call', locations: [{ path: file }] },
  }));

  const { result, log } = start({ steps: [...steps, { say: 'Done' }] }, { access, workdir });

  expect((await result).denials).toHaveLength(asked.length - granted.length);
  expect(log().flatMap(({ answer }) => answer ?? [])).toEqual(
    asked.map((_call, index) => (index < granted.length ? 'allow_once' : 'reject_once')),
  );
});

test('a question that names only a call is judged by what was said of it before', async () => {
  const steps = [
    call({ kind: 'edit', title: 'Write', status: 'pending', locations: [{ path: 'a.ts' }] }),
    { ask: { toolCallId: 'a' } },
    callUpdate({ status: 'completed' }),
    { say: 'Done' },
  ];

  expect(await start({ steps }, { access: 'edit' }).result).toMatchObject({
    denials: [],
    editedFiles: ['a.ts'],
  });
});

test.each([
  ['"${DLG_BIN:-dlg}" log set a status=done -m "this; and | that" --ledger x', false],
  ['dlg log set a status=open 2>&1 && $DLG_BIN log note -m done', false],
  ['dlg log set a status=done && npm test', true],
  ['dlg log set a status=done\nnpm test', true],
  ['npm test', true],
])('the refusal of `%s` may have cost work: %s', async (command, counts) => {
  const ask = { toolCallId: 'a', kind: 'execute', title: 'Shell', rawInput: { command } };
  const { result, seen } = start({ steps: [{ ask }, { say: 'Done' }] }, { access: 'edit' });

  expect((await result).denials).toHaveLength(counts ? 1 : 0);
  expect(seen.progress).toContain('Refused: execute');
});

test('a reply is without sight when its only read fails', async () => {
  const content = [{ type: 'content', content: { type: 'text', text: 'No such file' } }];
  const steps = [call({ kind: 'read', status: 'failed', content }), { say: 'Looks fine' }];

  expect((await start({ steps }).result).withoutSight).toBe('No such file');
});

test.each([
  [{ error: { code: -32000, message: 'Authentication required' } }, 'notLoggedIn', 'logged in'],
  [{ error: { code: 429, message: 'Slow down' } }, 'rateLimited', 'Slow down'],
  [{ error: { code: -32603, message: 'Internal', data: { details: 'Boom' } } }, 'failed', 'Boom'],
  [
    { error: { code: -32_603, message: 'Tool bash failed: FAIL rate limit exceeded' } },
    'failed',
    'FAIL',
  ],
  [{ result: { stopReason: 'max_tokens' } }, 'failed', 'limit of output'],
  [{ steps: [{ say: 'Half' }, { exit: 3 }] }, 'failed', 'code 3 before it had finished'],
])('%j fails, and keeps what was said', async (script, kind, words) => {
  expect(await start({ steps: [{ say: 'Half' }], ...script }).result).toMatchObject({
    failure: { kind, message: expect.stringContaining(words) },
    answer: 'Half',
  });
});

test('a turn without words, another version and another kind of program all fail', async () => {
  const program = [process.execPath, '-p', '"Usage: tool [options]"'];

  expect((await start({}).result).failure?.kind).toBe('emptyAnswer');
  expect((await start({ version: 7 }).result).failure?.message).toContain('version 7');
  expect((await start({}, { program }).result).failure?.message).toContain('Usage: tool');
  expect((await start({}, { program: ['no-such'] }).result).failure?.kind).toBe('notInstalled');
});

test.each([
  ['says what it cost', [{ awaitCancel: true }, cost(0.5)], 0.5],
  ['does not listen', [{ hang: true }], undefined],
])('cancelling ends an agent that %s', async (_what, steps, costUsd) => {
  const script = { steps: [{ say: 'So far' }, ...steps], result: { stopReason: 'cancelled' } };
  const { result, seen, cancel } = start(script);
  await expect.poll(() => seen.progress, { timeout: 60_000 }).toBe('So far');

  cancel();

  expect(await result).toMatchObject({ failure: { kind: 'cancelled' }, answer: 'So far' });
  expect((await result).usage?.costUsd).toBe(costUsd);
  expect(await isAlive(seen.process)).toBe(false);
});

test('an edit is granted only where all that it names is known to land in the working files', async () => {
  const [workdir, outside] = [tempFolder(), tempFolder({ 'in/a': '' })];
  symlinkSync(path.join(outside, 'new'), path.join(workdir, 'dangling'));
  symlinkSync(path.join(outside, 'in'), path.join(workdir, 'link'));
  const at = (file: string) => ({ locations: [{ path: file }] });
  const refused = [
    {},
    { ...at('a.ts'), rawInput: { file_path: path.join(outside, 'a') } },
    { ...at('a.ts'), kind: 'move', rawInput: { destination: '../a.ts' } },
    { kind: 'delete', locations: [{ path: outside }, { line: 1 }], rawInput: { path: 'a.ts' } },
    ...['dangling', 'link/../a', '~/a', '.git/hooks/pre-commit', `${LEDGER_FOLDER}/a`].map(at),
  ];
  const granted = [
    { rawInput: { filePath: path.join(workdir, 'a.ts'), file_text: '/* Not a path */' } },
    { locations: [{ line: 1 }, { path: '.gitignore' }] },
  ];
  const steps = [...refused, ...granted].map((fields, index) => ({
    ask: { toolCallId: `${index}`, kind: 'edit', ...fields },
  }));

  const { result, log } = start({ steps }, { access: 'edit', workdir });

  expect((await result).editedFiles).toEqual([path.join(workdir, 'a.ts'), '.gitignore']);
  expect(log().flatMap(({ answer }) => answer ?? [])).toEqual([
    ...refused.map(() => 'reject_once'),
    ...granted.map(() => 'allow_once'),
  ]);
});

test.each([[[]], [[{ exit: 0 }]]])('what follows the end of a turn is kept: %j', async (last) => {
  const afterwards = [{ say: ' [K2] DISAGREE' }, cost(1), ...last];

  expect(await start({ steps: [{ say: '[K1] AGREE' }], afterwards }).result).toMatchObject({
    failure: null,
    answer: '[K1] AGREE [K2] DISAGREE',
    usage: { costUsd: 1, partial: false },
  });
});

test('words in any block are part of the reply, and a block without words is told of', async () => {
  const steps = [
    { type: 'text', text: '[K1] AGREE' },
    { type: 'resource', resource: { uri: 'review.md', text: '[K2] DISAGREE' } },
    { type: 'resource_link', uri: 'file:///more.md', name: 'more' },
    { type: 'image', data: 'AA==' },
  ].map((content) => ({ update: { sessionUpdate: 'agent_message_chunk', content } }));

  expect(await start({ steps }).result).toMatchObject({
    messages: ['[K1] AGREE', '[K2] DISAGREE'],
    notices: [expect.stringContaining('file:///more.md'), expect.stringContaining('image')],
  });
});

test('a long thought does not make the cache count twice', async () => {
  const input = { inputTokens: 3600, cachedReadTokens: 600 };
  const usage = { ...input, outputTokens: 150, thoughtTokens: 800, totalTokens: 4550 };

  expect((await start({ result: { usage } }).result).usage?.inputTokens).toBe(3600);
});

test('a turn that breaks off has partial usage, with all its calls and the edit under way', async () => {
  const steps = [
    cost(0.1),
    call({ kind: 'read', status: 'completed' }),
    call({ toolCallId: 'b', kind: 'edit', status: 'in_progress', locations: [{ path: 'cut.ts' }] }),
  ];
  const error = { code: -32603, message: 'Boom' };

  expect(await start({ steps, error }, { access: 'edit' }).result).toMatchObject({
    usage: { costUsd: 0.1, toolCalls: 2, partial: true },
    editedFiles: ['cut.ts'],
  });
});
