import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { split } from 'shlex';
import { describe, expect, test, vi } from 'vitest';
import { recordsIn, withBytesChanged, withValuesChanged } from '@/server/testing/mutations';
import { failureOf } from '../failures';
import type { BuiltInTool } from '../tools';
import { Transcript } from '../transcript';
import { claude } from './claude';
import { codex } from './codex';
import { cursor } from './cursor';
import { gemini } from './gemini';

const adapters = { claude, codex, cursor, gemini };
const FIXTURES = path.join(import.meta.dirname, '../fixtures');
const ANSWER =
  'Here is the result.\n\n```json\n{"summary": "A tiny fixture project ✓", "issues": []}\n```';

const fixture = (name: string) => readFileSync(path.join(FIXTURES, `${name}.jsonl`), 'utf8');
const toolIn = (name: string) => name.split('-')[0] as BuiltInTool;
const lines = (...events: object[]) => events.map((event) => JSON.stringify(event)).join('\n');

function read(tool: BuiltInTool, pieces: string[], { exitCode = 0, stderr = '' } = {}) {
  let progress = '';
  const transcript = new Transcript({
    onProgress: (text) => (progress += text),
    onUsage() {},
    onHopeless() {},
  });
  const reader = adapters[tool].createReader(transcript);
  reader.stderr(stderr);
  pieces.forEach((piece) => reader.stdout(piece));
  reader.end();

  const failure = failureOf({
    agent: { name: tool, tool, argv: [tool], model: null, workdir: '.', timeoutMs: 1 },
    exit: { ending: 'exited', exitCode, cause: null, durationMs: 1 },
    transcript,
    stderrTail: stderr,
  });
  const { answer, usage, denials } = transcript;
  return { failure, answer, usage, denials, progress };
}

const replay = (name: string, exitCode = 0) => read(toolIn(name), [fixture(name)], { exitCode });

describe('recorded runs', () => {
  test.each([
    [
      'claude-partial-messages',
      { inputTokens: 3690, cacheWriteTokens: 90, costUsd: 0.01599, turns: 2 },
    ],
    [
      'codex-tool-read',
      { inputTokens: 3690, cacheWriteTokens: 90, reasoningTokens: 21, costUsd: null },
    ],
    [
      'gemini-tool-read',
      { inputTokens: 3600, cacheWriteTokens: null, reasoningTokens: 21, costUsd: null },
    ],
  ])('%s gives every message once, and usage in the common meaning', (name, usage) => {
    const run = replay(name);

    expect(run).toMatchObject({
      failure: null,
      answer: `I will read the file first.\n\n${ANSWER}`,
      usage,
    });
    expect(run.usage).toMatchObject({
      cacheReadTokens: 600,
      outputTokens: 171,
      toolCalls: 1,
      partial: false,
    });
    expect(run.progress).toMatch(/I will read the file first\.\n→ .*hello\.txt'?\nHere is/);
    expect(run.progress.match(/Here is/g)).toHaveLength(1);
  });

  test.each([
    ['claude-auth-401', 1, 'notLoggedIn', 'Claude Code is not logged in.'],
    ['claude-auth-401-fast', 1, 'notLoggedIn', 'Claude Code is not logged in.'],
    ['claude-sigint', 0, 'failed', 'Claude Code failed.'],
    ['claude-slash-prompt', 0, 'failed', 'never asked the model'],
    ['claude-unknown-model-404', 1, 'failed', 'cannot use its model'],
    ['codex-empty-answer', 0, 'emptyAnswer', 'Codex finished without an answer.'],
    ['codex-truncated', 1, 'failed', 'max_output_tokens'],
    ['gemini-auth-401', 145, 'notLoggedIn', 'Gemini CLI is not logged in.'],
    ['gemini-empty-answer', 0, 'emptyAnswer', 'Gemini CLI finished without an answer.'],
    ['gemini-stream-cut', 0, 'failed', 'ended without a finish reason'],
  ])('%s with exit code %i fails as %s', (name, exitCode, kind, message) => {
    expect(replay(name, exitCode).failure).toMatchObject({
      kind,
      message: expect.stringContaining(message),
    });
  });

  test('an answer that an output limit split is joined', () => {
    expect(replay('claude-truncated').answer).toBe('```json\n{"summary": "cut here"}\n```');
  });

  test("several results repeat nothing, add no totals, and leave out a sub-agent's words", () => {
    expect(replay('claude-subagent-background')).toMatchObject({
      failure: null,
      answer: `Interim text\n\n${ANSWER}`,
      usage: { costUsd: 0.0533 },
    });
  });

  test('an API error is not taken for the answer, nor its zeros for usage', () => {
    expect(replay('claude-auth-401-fast', 1)).toMatchObject({ answer: '', usage: null });
    expect(replay('gemini-auth-401', 145).usage).toBeNull();
  });

  test('a made-up price is not reported', () => {
    expect(replay('claude-unpriced-model').usage).toMatchObject({
      inputTokens: 1230,
      costUsd: null,
    });
  });

  test('a stopped run keeps the usage that is certain', () => {
    const { usage } = replay('claude-sigterm-during-tool', 143);
    expect(usage).toMatchObject({ inputTokens: 1230, outputTokens: null, partial: true });
  });

  test('one retry is no failure', () => {
    expect(replay('codex-rate-429-retry-after')).toMatchObject({ failure: null, answer: ANSWER });
  });

  test.each(['claude-write', 'gemini-write'])('%s lists each refused call once', (name) => {
    expect(replay(name).denials).toEqual([
      expect.stringMatching(/^(Bash node -e|run_shell_command touch)/),
      expect.stringContaining('/outside/x.txt'),
    ]);
  });

  test('a stream reads the same wherever it is split, with either line ending, among noise', () => {
    const names = readdirSync(FIXTURES).flatMap((file) => /(.*)\.jsonl$/.exec(file)?.[1] ?? []);
    const noise = 'Loading…\nnull\n{"type":"later"}\n{broken}\n';

    fc.assert(
      fc.property(
        fc.constantFrom(...names),
        fc.array(fc.nat()),
        fc.constantFrom('\n', '\r\n'),
        (name, cuts, ending) => {
          const stream = (noise + fixture(name)).replaceAll('\n', ending);
          const ends = [
            ...cuts.map((cut) => cut % stream.length).sort((a, b) => a - b),
            stream.length,
          ];
          const pieces = ends.map((end, index) => stream.slice(ends[index - 1] ?? 0, end));

          // A run that gave no reason for failing is quoted, noise and all.
          const { failure, ...clean } = replay(name);
          expect(read(toolIn(name), pieces)).toEqual({
            ...clean,
            failure: failure?.message.endsWith('gave no reason.')
              ? { ...failure, message: expect.stringContaining('Loading…') }
              : failure,
          });
        },
      ),
      { seed: 7, numRuns: 200 },
    );
  });
});

test.each(readdirSync(FIXTURES).flatMap((file) => /(.*)\.jsonl$/.exec(file)?.[1] ?? []))(
  '%s ends in an answer or a failure, however it was damaged',
  (name) => {
    const events = fixture(name)
      .split('\n')
      .filter((line) => line.startsWith('{'));
    const damaged = fc.oneof(
      withValuesChanged(recordsIn(events.join('\n'))),
      withBytesChanged(fixture(name)).map(String),
    );

    const property = fc.property(damaged, (stream) => {
      const { answer, failure } = read(toolIn(name), [stream]);
      expect(failure?.message ?? answer).toMatch(/\S/);
    });
    fc.assert(property, { seed: 8, numRuns: 60, endOnFailure: true });
  },
);

test('Gemini CLI fails when it reports success without having asked the model', () => {
  const result = { type: 'result', status: 'success', stats: { total_tokens: 0, models: {} } };
  expect(read('gemini', [lines(result)]).failure?.message).toContain('never asked the model');
});

test.each([
  'Attempt 1 failed with status 429. Retrying with backoff... _ApiError: {}\n',
  'Attempt 1 failed: You have used it up. Retrying after 5000ms...\n',
])('Gemini CLI is given up only after a long time of: %s', (notice) => {
  expect(read('gemini', [], { stderr: notice.repeat(6) }).failure?.kind).toBe('failed');

  let now = 0;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => (now += 60_000));
  const { failure } = read('gemini', [], { stderr: notice.repeat(3) });
  clock.mockRestore();
  expect(failure?.kind).toBe('rateLimited');
});

test('a short limit is waited out, and a long one ends the run at once', () => {
  const retry = { type: 'system', subtype: 'api_retry', error_status: 429, retry_delay_ms: 1000 };
  const result = { type: 'result', is_error: false, result: 'Done' };
  const stderr = 'Attempt 1 failed: You have used it up. Retrying after 240000ms...\n';

  expect(read('claude', [lines(retry, retry, retry, retry, result)]).failure).toBeNull();
  expect(read('claude', [lines({ ...retry, retry_delay_ms: 3_600_000 })]).failure?.kind).toBe(
    'rateLimited',
  );
  expect(read('gemini', [], { stderr }).failure?.kind).toBe('rateLimited');
});

test("Codex's zeros mean that usage was not reported", () => {
  const completed = { type: 'turn.completed', usage: { input_tokens: 0, output_tokens: 0 } };
  expect(read('codex', [lines(completed)]).usage).toBeNull();
});

test("Codex's later turn brings the thread's total, and an unfinished one makes it partial", () => {
  const started = { type: 'turn.started' };
  const completed = (input_tokens: number) => ({
    type: 'turn.completed',
    usage: { input_tokens, output_tokens: 0 },
  });
  const first = [{ type: 'thread.started', thread_id: 't1' }, started, completed(10), started];
  const usageAfter = (...rest: object[]) => read('codex', [lines(...first, ...rest)]).usage;

  expect(usageAfter(completed(25))).toMatchObject({
    inputTokens: 25,
    outputTokens: 0,
    partial: false,
    sessionId: 't1',
  });
  expect(usageAfter()).toMatchObject({ inputTokens: 10, partial: true });
  expect(usageAfter({ type: 'turn.failed' })).toMatchObject({ inputTokens: 10, partial: true });
});

test("Claude's usage has its session, its models in order, and the zeros that it reported", () => {
  const zero = { inputTokens: 0, outputTokens: 0 };
  const result = {
    type: 'result',
    is_error: false,
    session_id: 's1',
    total_cost_usd: 0,
    modelUsage: { sonnet: zero, haiku: zero },
  };

  expect(read('claude', [lines(result)]).usage).toMatchObject({
    sessionId: 's1',
    models: ['haiku', 'sonnet'],
    inputTokens: 0,
    costUsd: 0,
  });
});

test.each([
  [
    'claude',
    {
      type: 'stream_event',
      event: { type: 'content_block_start', content_block: { type: 'thinking' } },
    },
  ],
  ['claude', { type: 'assistant', message: { content: [{ type: 'thinking', thinking: 'Hm.' }] } }],
  ['codex', { type: 'item.started', item: { type: 'reasoning' } }],
  ['cursor', { type: 'thinking', subtype: 'delta', text: 'Hm.' }],
] as const)('%s shows once that the model is thinking: %j', (tool, event) => {
  expect(read(tool, [lines(event, event)])).toMatchObject({ progress: 'Thinking…\n', answer: '' });
});

test('a limit is shown with the end of the wait that the tool names', () => {
  const clock = vi.spyOn(Date, 'now').mockReturnValue(Date.parse('2027-01-01T10:00:20Z'));
  const retry = {
    type: 'system',
    subtype: 'api_retry',
    error_status: 429,
    retry_delay_ms: 3_600_000,
  };
  const { failure } = read('claude', [lines(retry)]);
  clock.mockRestore();

  expect(failure?.message).toContain('usage limit, until 2027-01-01 11:01 UTC.');
});

test('Claude Code says when a run is billed to a key', () => {
  const progressWith = (apiKeySource: string) =>
    read('claude', [lines({ type: 'system', subtype: 'init', apiKeySource })]).progress;

  expect(progressWith('ANTHROPIC_API_KEY')).toBe('Billed to the API key from ANTHROPIC_API_KEY.\n');
  expect(progressWith('none')).toBe('');
});

test('retries with progress between them do not add up', () => {
  const retry = { type: 'error', message: 'Reconnecting... 1/5 (last status: 429)' };
  const said = { type: 'item.completed', item: { type: 'agent_message', text: 'On it.' } };
  const stream = lines(retry, retry, said, retry, retry, said, { type: 'turn.completed' });

  expect(read('codex', [stream])).toMatchObject({ failure: null, usage: null });
});

test('Cursor answers with every message once, and its input gains the cache', () => {
  const said = (text: string) => ({
    type: 'assistant',
    message: { content: [{ type: 'text', text }] },
  });
  const args = { command: 'rm a' };
  const stream = lines(
    { type: 'system', subtype: 'init', model: 'Composer' },
    said('Looking.'),
    { type: 'tool_call', subtype: 'started', tool_call: { shellToolCall: { args } } },
    {
      type: 'tool_call',
      subtype: 'completed',
      tool_call: { shellToolCall: { args, result: { rejected: {} } } },
    },
    said('Done.'),
    {
      type: 'result',
      is_error: false,
      result: 'Looking.Done.',
      usage: { inputTokens: 10, cacheReadTokens: 5 },
    },
  );

  expect(read('cursor', [stream])).toMatchObject({
    failure: null,
    answer: 'Looking.\n\nDone.',
    denials: ['shell rm a'],
    usage: { inputTokens: 15, outputTokens: null, toolCalls: 1, models: ['Composer'] },
  });
});

test.each([
  ['codex', 'codex exec -', 'codex exec --json -'],
  ['codex', 'codex exec -- --json', 'codex exec --json -- --json'],
  ['codex', 'codex -- exec', null],
  ['codex', 'codex -m x exec --json', 'codex -m x exec --json'],
  ['gemini', 'gemini -o json -m x', 'gemini --output-format stream-json -m x'],
  ['gemini', 'gemini --output-format=text', null],
  ['cursor', 'agent -p --stream-partial-output', 'agent --output-format stream-json -p'],
  ['claude', 'claude -p --output-format text', null],
  [
    'claude',
    'claude -p --verbose',
    'claude --input-format stream-json --include-partial-messages --output-format stream-json -p --verbose',
  ],
] as const)('%s runs `%s` as `%s`', (tool, saved, streaming) => {
  expect(adapters[tool].streamingArgv(split(saved))).toEqual(streaming && split(streaming));
});
