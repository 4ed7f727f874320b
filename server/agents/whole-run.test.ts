import { writeFileSync } from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { tempFolder } from '@/server/testing/folders';
import { fitMessages } from './fit-messages';
import { limitEndIn } from './limit-end';
import { runAgent } from './run-agent';
import { joinMessages } from './speech';
import type { Tool } from './types';

const REVIEW = '[K1] AGREE: one file is enough\n[K2] DISAGREE: it would hit the rate limit';
const CLOSER = 'My review above stands.';

const lines = (...events: object[]) => events.map((event) => JSON.stringify(event)).join('\n');
const indented = (value: object) => JSON.stringify(value, null, 2);

/** Runs a program that prints `stdout`, and reads it as the tool's. */
function replay(tool: Tool, stdout: string, { exitCode = 0, stderr = '' } = {}) {
  const argv = ['./print', 'exec', '-p'];
  const workdir = tempFolder({ stdout, stderr });
  writeFileSync(
    path.join(workdir, 'print'),
    `#!/bin/sh\ncat stdout\ncat stderr >&2\nexit ${exitCode}`,
    { mode: 0o755 },
  );

  return runAgent(
    { name: tool, tool, argv, model: null, workdir, timeoutMs: 100_000 },
    {
      prompt: 'Review this.',
      signal: new AbortController().signal,
      maxAnswerBytes: 10_000,
      onSpawn: async () => {},
      onProgress() {},
      onUsage() {},
    },
  );
}

const claude = {
  says: (id: string, text: string, parent_tool_use_id: string | null = null) => ({
    type: 'assistant',
    message: { id, content: [{ type: 'text', text }] },
    parent_tool_use_id,
  }),
  streams: (id: string, text: string) => [
    { type: 'stream_event', event: { type: 'message_start', message: { id } } },
    { type: 'stream_event', event: { type: 'content_block_delta', delta: { text } } },
  ],
  calls: (name: string, content: string, is_error: boolean) => [
    { type: 'assistant', message: { id: 'm1', content: [{ type: 'tool_use', id: 't', name }] } },
    {
      type: 'user',
      message: { content: [{ type: 'tool_result', tool_use_id: 't', content, is_error }] },
    },
  ],
  ends: (result: string) => ({ type: 'result', is_error: false, result }),
};

const codex = {
  says: (text: string) => ({ type: 'item.completed', item: { type: 'agent_message', text } }),
  runs: (exit_code: number, aggregated_output: string) => ({
    type: 'item.completed',
    item: { type: 'command_execution', exit_code, aggregated_output },
  }),
  ends: { type: 'turn.completed' },
};

describe('Claude Code', () => {
  const review = [claude.says('m1', REVIEW), ...claude.calls('Read', 'ok', false)];
  const limit = {
    type: 'user',
    message: { content: [{ type: 'text', text: 'Output token limit hit.' }] },
  };
  const [start, rest] = [REVIEW.slice(0, 40), REVIEW.slice(40)];

  test.each([
    [
      'a closing line',
      [...review, claude.says('m2', CLOSER), claude.ends(CLOSER)],
      [REVIEW, CLOSER],
    ],
    ['an empty result', [...review, claude.ends('')], [REVIEW]],
    ['words in the result alone', [...review, claude.ends(CLOSER)], [REVIEW, CLOSER]],
    [
      'two blocks',
      [claude.says('m1', REVIEW), claude.says('m1', CLOSER), claude.ends(CLOSER)],
      [REVIEW, CLOSER],
    ],
    ['a sub-agent', [...review, claude.says('m2', '[K2] AGREE', 't'), claude.ends('')], [REVIEW]],
    [
      'a retry in other words',
      [
        ...claude.streams('m1', '[K2] AGR'),
        ...claude.streams('m2', REVIEW),
        claude.says('m2', REVIEW),
        claude.ends(REVIEW),
      ],
      [REVIEW],
    ],
    [
      'an output limit',
      [
        ...claude.streams('m1', start),
        claude.says('m1', start),
        limit,
        ...claude.streams('m2', rest),
        claude.says('m2', rest),
        ...claude.calls('Read', 'ok', false),
        claude.says('m3', CLOSER),
        claude.ends(CLOSER),
      ],
      [REVIEW, CLOSER],
    ],
  ])('with %s says everything once', async (_, events, messages) => {
    expect(await replay('claude', lines(...events))).toMatchObject({
      failure: null,
      messages,
      answer: messages.join('\n\n'),
    });
  });

  test('keeps the pieces of a run that broke off', async () => {
    const stream = lines(...review, ...claude.streams('m2', 'Also, K'));
    expect(await replay('claude', stream)).toMatchObject({
      failure: { kind: 'failed' },
      answer: `${REVIEW}\n\nAlso, K`,
    });
  });
});

describe('output of another shape', () => {
  const withEvent = `${REVIEW}\n\`\`\`\n{"type":"order"}\n\`\`\``;
  const analysis = indented({ summary: 'Small', solution: { title: 'One file' } });
  const echo = { type: 'turn.v2', role: 'user', content: '[K2] AGREE' };

  test.each([
    ['gemini', REVIEW, REVIEW],
    ['claude', withEvent, withEvent],
    ['codex', analysis, analysis],
    ['gemini', `Loaded cached credentials.\n${indented({ response: REVIEW, stats: {} })}`, REVIEW],
    ['cursor', indented(claude.ends(REVIEW)), REVIEW],
    ['claude', JSON.stringify([claude.says('m1', REVIEW), claude.ends(REVIEW)]), REVIEW],
    [
      'codex',
      lines({ prompt: '[K2] AGREE' }, { msg: { type: 'agent_message', message: REVIEW } }),
      REVIEW,
    ],
    [
      'codex',
      lines(
        { type: 'item.completed', item: { item_type: 'assistant_message', text: REVIEW } },
        codex.ends,
      ),
      REVIEW,
    ],
    ['gemini', lines({ type: 'init' }, echo, { type: 'turn.v2', content: REVIEW }), REVIEW],
  ] as const)('from %s is read (%#)', async (tool, stdout, answer) => {
    expect(await replay(tool, stdout)).toMatchObject({ failure: null, answer });
  });

  test.each([
    ['claude', 'Not logged in · Please run /login', {}, 'not logged in'],
    ['cursor', '⚠ Workspace Trust Required\n\nPass --trust.', {}, 'Trust Required'],
    ['gemini', 'envtool: error: no such profile', {}, 'no such profile'],
    ['gemini', 'Starting up.', { stderr: 'Error: no network' }, 'no network'],
    [
      'gemini',
      indented({ response: 'Half', error: { message: 'Out of credit' } }),
      {},
      'Out of credit',
    ],
    [
      'codex',
      lines(
        { msg: { type: 'agent_message', message: 'Half' } },
        { msg: { type: 'error', message: 'Gone' } },
      ),
      {},
      'Gone',
    ],
    [
      'gemini',
      '{"type":"init"}\n{"type":"message","role":"user","content":"[K1] AGR',
      {},
      'before it had finished',
    ],
    ['claude', indented({ loggedIn: true }), {}, 'before it had finished'],
    ['codex', `Loading…\n${lines(codex.ends)}`, {}, 'without an answer'],
  ] as const)('from %s is still a failure (%#)', async (tool, stdout, options, cause) => {
    expect((await replay(tool, stdout, options)).failure?.message).toContain(cause);
  });

  test.each([
    [REVIEW, 1],
    [lines({ type: 'later', verdicts: ['K2 DISAGREE'] }), 0],
  ])('is kept when the run fails (%#)', async (stdout, exitCode) => {
    expect(await replay('gemini', stdout, { exitCode })).toMatchObject({
      failure: expect.anything(),
      answer: stdout,
    });
  });
});

describe('the cause of a failure', () => {
  const LIMIT = "You've hit your limit · resets 6am";
  const fails = (result: string) => ({ type: 'result', is_error: true, result });

  test.each([
    'I am adding the rate limiter.',
    'The handler now answers Too Many Requests once the rate limit is reached.',
    'Rate limit tests are next.',
    'The banner says that you have hit your usage limit.',
    'A visitor who is not logged in gets 401 Unauthorized.',
  ])("is not read from the agent's words: %s", async (words) => {
    const stream = lines(claude.says('m1', words), fails(words));
    const kindOf = async (tool: Tool, stdout: string, exitCode: number) =>
      (await replay(tool, stdout, { exitCode })).failure?.kind;

    expect(await kindOf('command', words, 1)).toBe('failed');
    expect(await kindOf('claude', stream, 1)).toBe('failed');
    expect(await kindOf('gemini', words, 1)).toBe('failed');
    expect(await kindOf('gemini', words, 0)).toBeUndefined();
  });

  test.each(['Error: rate limit exceeded', 'Usage limit reached', 'Too Many Requests'])(
    "is not a limit when the agent's last line is: %s",
    async (words) => {
      const streams = [
        ['command', `Running the tests.\n${words}`],
        ['claude', lines(claude.says('m1', words), fails(words))],
        ['claude', lines(claude.says('m1', LIMIT))],
      ] as const;
      for (const [tool, stdout] of streams)
        expect((await replay(tool, stdout, { exitCode: 1 })).failure?.kind).toBe('failed');
      expect((await replay('command', words)).failure?.kind).not.toBe('rateLimited');
    },
  );

  test.each([
    'Adding the rate limiter',
    'Error: cannot write src/rate-limit.ts',
    'FAIL api.test.ts > rejects above the rate limit',
    'Error: rate limit exceeded',
    'openai.RateLimitError: 429 Too Many Requests',
    `${LIMIT}\n1 test failed`,
  ])('is not a limit when stderr says: %s', async (stderr) => {
    for (const tool of ['command', 'claude', 'codex'] as const)
      expect((await replay(tool, '', { exitCode: 1, stderr })).failure?.kind).toBe('failed');
  });

  test.each([
    ['claude', lines(fails(LIMIT)), 1],
    ['claude', LIMIT, 1],
    ['claude', LIMIT, 0],
    ['command', `Reading the code.\n${LIMIT}\n`, 1],
  ] as const)('is a limit, with its end, when %s says so (%#)', async (tool, stdout, exitCode) => {
    expect((await replay(tool, stdout, { exitCode })).failure).toMatchObject({
      kind: 'rateLimited',
      message: expect.stringContaining(LIMIT),
      endsAt: limitEndIn(LIMIT),
    });
  });

  test.each([
    ['cursor', '', "Error: You've hit your usage limit"],
    ['cursor', '', "ActionRequiredError: You've hit your usage limit. Get Cursor Pro for more."],
    ['claude', "You've hit your limit", ''],
  ] as const)('is a limit with no end when %s says: %s%s', async (tool, stdout, stderr) => {
    expect((await replay(tool, stdout, { exitCode: 1, stderr })).failure?.kind).toBe('rateLimited');
  });

  test("is taken out of the provider's JSON", async () => {
    const message = JSON.stringify({
      status: 400,
      error: { message: 'It needs a newer version.' },
    });
    const stream = lines({ type: 'turn.failed', error: { message } });

    expect((await replay('codex', stream, { exitCode: 1 })).failure).toMatchObject({
      message: 'Codex is too old. It needs a newer version.',
      fix: expect.stringContaining('Upgrade'),
    });
  });

  test('is the account, when Google refuses a personal login', async () => {
    const stderr = 'Error authenticating: IneligibleTierError: This client is no longer supported.';
    const { failure } = await replay('gemini', '', { exitCode: 1, stderr });
    expect(failure?.fix).toContain('GEMINI_API_KEY');
  });
});

describe('sight of the code', () => {
  const BWRAP = 'bwrap: the sandbox could not be set up';
  const cursorReads = (result: object) => ({
    type: 'tool_call',
    subtype: 'completed',
    tool_call: { readToolCall: { result } },
  });
  const geminiCalls = (tool_name: string, message: string) => [
    { type: 'tool_use', tool_id: 't', tool_name },
    { type: 'tool_result', tool_id: 't', status: 'error', error: { message } },
  ];

  test.each([
    ['codex', [codex.runs(1, `${BWRAP}\n`), codex.runs(127, 'sh: rg: not found')], BWRAP],
    ['codex', [codex.runs(1, BWRAP), codex.runs(0, 'code')], null],
    ['codex', [codex.runs(1, '')], null],
    ['codex', [codex.runs(1, 'FAIL sandbox.test.ts\nError: permission denied')], null],
    ['codex', [codex.says(REVIEW)], null],
    ['claude', claude.calls('Read', '<tool_use_error>EACCES</tool_use_error>', true), 'EACCES'],
    ['claude', claude.calls('Bash', 'Exit code 1\n1 test failed', true), null],
    ['claude', claude.calls('Write', 'Refused', true), null],
    ['gemini', geminiCalls('read_file', 'Path not in\nworkspace'), 'Path not in workspace'],
    ['gemini', geminiCalls('write_file', 'Refused'), null],
    ['cursor', [cursorReads({ error: { errorMessage: 'No access' } })], 'No access'],
    ['cursor', [cursorReads({ rejected: {} }), cursorReads({ success: {} })], null],
  ] as const)('in %s (%#)', async (tool, events, withoutSight) => {
    expect(await replay(tool, lines(...events))).toMatchObject({ withoutSight });
  });
});

test('messages are cut only when they are over the limit, and the last one gives way last', () => {
  const message = fc
    .string({ unit: fc.constantFrom('a', '\n', '✓', '😀'), size: 'medium' })
    .map((text) => `${text}.`);

  const property = fc.property(fc.array(message, { minLength: 1 }), fc.nat(600), (said, limit) => {
    const { messages, truncated } = fitMessages(said, limit);
    const answer = joinMessages(messages);

    expect(Buffer.byteLength(answer)).toBeLessThanOrEqual(limit);
    expect(answer).not.toMatch(/\ufffd|\p{Cs}/u);
    expect(truncated).toBe(Buffer.byteLength(joinMessages(said)) > limit);
    if (Buffer.byteLength(said.at(-1)!) <= limit) expect(messages.at(-1)).toBe(said.at(-1));
  });
  fc.assert(property, { seed: 14, numRuns: 300 });
});
