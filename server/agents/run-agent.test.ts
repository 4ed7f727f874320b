import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { tempFolder } from '@/server/testing/folders';
import { scriptedAgent } from '@/server/testing/scripted-agent';
import { identifyProcess, isAlive } from './processes';
import { runAgent } from './run-agent';
import { toolOf } from './tools';
import type { Agent, ProcessIdentity, RunRequest } from './types';

function run(argv: string[], options: Partial<Agent & RunRequest> = {}) {
  const agent = {
    name: 'Local',
    tool: toolOf(argv),
    argv,
    model: null,
    workdir: tempFolder(),
    timeoutMs: 100_000,
  };
  const request = {
    prompt: 'Which cache?',
    signal: new AbortController().signal,
    maxAnswerBytes: 10_000,
    onSpawn: async () => {},
    onProgress: () => {},
    onUsage: () => {},
  };
  return runAgent({ ...agent, ...options }, { ...request, ...options });
}

const node = (code: string) => [process.execPath, '-e', code];

/** A Node program that is read as if it were Codex. */
const asCodex = (code: string) => run([...node(code), 'exec'], { tool: 'codex' });
const CODEX_ANSWER = [
  '{"type":"item.completed","item":{"type":"agent_message","text":"LRU ✓"}}',
  '{"type":"turn.completed"}\n',
].join('\n');

/** Cancels a run once its progress matches. */
function cancelOn(pattern: RegExp) {
  const controller = new AbortController();
  let progress = '';
  const onProgress = (text: string) => pattern.test((progress += text)) && controller.abort();
  return { signal: controller.signal, onProgress };
}

async function isRunning(pid: string) {
  const identity = await identifyProcess(Number(pid));
  return identity !== null && isAlive(identity);
}

describe.each(['claude', 'codex', 'plain'])('an agent named %s', (name) => {
  test('gets the prompt as written, and answers', async () => {
    const prompt = '/help with @types/node ✓\n"$(id)"';
    const agent = scriptedAgent(tempFolder(), name, [
      { answer: 'LRU', writeFiles: { 'a/b.ts': 'x' } },
    ]);
    const workdir = tempFolder();

    const result = await run(agent.argv, { prompt, workdir });

    expect(result).toMatchObject({ failure: null, answer: 'LRU', truncated: false, exitCode: 0 });
    expect(agent.prompts()).toEqual([prompt]);
    expect(readFileSync(path.join(workdir, 'a/b.ts'), 'utf8')).toBe('x');
  });

  test.each([
    [{ fail: 'notLoggedIn' }, 'notLoggedIn', /is not logged in/],
    [{ fail: 'rateLimited' }, 'rateLimited', /rate or usage limit/],
    [{ fail: 'crash' }, 'failed', /The scripted agent crashed/],
    [{ answer: ' \n' }, 'emptyAnswer', /without an answer/],
  ] as const)('fails on %j with the cause', async (rule, kind, message) => {
    const { failure } = await run(scriptedAgent(tempFolder(), name, [rule]).argv);
    expect(failure).toMatchObject({ kind, message: expect.stringMatching(message) });
  });

  test('keeps what it wrote when cancelled', async () => {
    const agent = scriptedAgent(tempFolder(), name, [{ progress: ['One', 'Half'], hang: true }]);

    const result = await run(agent.argv, cancelOn(/Half/));

    expect(result.failure?.kind).toBe('cancelled');
    expect(result.answer.trim()).toMatch(/^One\n+Half$/);
  });

  test('has a long answer cut in its middle, at whole characters, and flagged', async () => {
    const agent = scriptedAgent(tempFolder(), name, [{ answer: `${'✓'.repeat(100)}!` }]);
    expect(await run(agent.argv, { maxAnswerBytes: 24 })).toMatchObject({
      failure: null,
      answer: '✓\n\n[…]\n\n✓✓✓!',
      truncated: true,
    });
  });

  test('keeps its verdicts when narration fills the limit', async () => {
    const answer = '[K1] AGREE\n[K2] DISAGREE: it loses orders';
    const progress = 'I am reading another file.\n'.repeat(100);
    const agent = scriptedAgent(tempFolder(), name, [{ progress, answer }]);

    const result = await run(agent.argv, { maxAnswerBytes: 200 });

    expect(result.answer.endsWith(`\n${answer}`)).toBe(true);
    expect(Buffer.byteLength(result.answer)).toBeLessThanOrEqual(200);
    expect(result.truncated).toBe(true);
  });
});

describe('starting', () => {
  test.each([
    [['claude', '-p'], {}, 'notInstalled', 'Claude Code is not installed'],
    [[import.meta.filename], {}, 'notInstalled', 'EACCES'],
    [['cat'], { workdir: '/no/such/folder' }, 'failed', '/no/such/folder does not exist'],
    [['cat'], { signal: AbortSignal.abort() }, 'cancelled', 'cancelled'],
    [['codex', 'exec'], { prompt: 'x'.repeat(1_048_577) }, 'failed', 'at most 1,048,576'],
  ])('%j is refused with the cause (%#)', async (argv, options, kind, message) => {
    const onSpawn = vi.fn();

    const { failure } = await run(argv, { ...options, onSpawn });

    expect(failure).toMatchObject({ kind, message: expect.stringContaining(message) });
    expect(onSpawn).not.toHaveBeenCalled();
  });

  test("a git hook's variables are not handed on", async () => {
    const names = ['GIT_DIR', 'GIT_OBJECT_DIRECTORY', 'GIT_QUARANTINE_PATH', 'GIT_AUTHOR_DATE'];
    for (const name of names) vi.stubEnv(name, 'of-the-hook');
    onTestFinished(() => void vi.unstubAllEnvs());

    const { answer } = await run(
      node("console.log(String(Object.values(process.env).includes('of-the-hook')))"),
    );
    expect(answer.trim()).toBe('false');
  });

  test('a run that cannot be recorded never gets its prompt', async () => {
    const agent = scriptedAgent(tempFolder(), 'plain', [{ answer: 'Paid for' }]);
    const onSpawn = vi
      .fn<(identity: ProcessIdentity) => Promise<void>>()
      .mockRejectedValue(new Error('Disk full'));

    await expect(run(agent.argv, { onSpawn })).rejects.toThrow('Disk full');

    expect(await isAlive(onSpawn.mock.calls[0][0])).toBe(false);
    expect(agent.prompts()).toEqual([]);
  });

  test("the person's key is withheld, and the rest of the environment passed on", async () => {
    vi.stubEnv('DLG_KEY', 'secret').stubEnv('CLAUDECODE', '1').stubEnv('VENDOR_KEY', 'theirs');
    onTestFinished(() => void vi.unstubAllEnvs());

    const { answer } = await run(['env']);

    expect(answer).toContain('VENDOR_KEY=theirs');
    expect(answer).not.toMatch(/DLG_KEY|CLAUDECODE/);
  });

  test('the read-only policy exists during the run, and not after it', async () => {
    const script = 'echo "$2"; cat "$2"';

    const { answer } = await run(['sh', '-c', script, 'sh', '--policy', '@read-only']);

    expect(answer).toContain('decision = "deny"');
    expect(existsSync(answer.split('\n')[0])).toBe(false);
  });
});

describe('ending', () => {
  test('cancelling ends a grandchild that ignores SIGTERM and holds the pipes', async () => {
    const result = await run(
      ['sh', '-c', 'trap "" TERM; sleep 600 & echo $!; wait'],
      cancelOn(/\n/),
    );

    expect(result.failure?.kind).toBe('cancelled');
    expect(await isRunning(result.answer)).toBe(false);
  });

  test('what a successful run leaves behind is ended', async () => {
    const result = await run(['sh', '-c', 'sleep 600 & echo $!']);

    expect(result.failure).toBeNull();
    expect(await isRunning(result.answer)).toBe(false);
  });

  describe('a command in a session of its own', () => {
    const start = `const child = child_process.spawn('sh', ['-c', 'trap "" TERM; echo; exec sleep 600'], { detached: true });
      child.stdout.once('data', () => { console.log(String(child.pid)); then(); });`;
    const stays = node(`const then = () => {}; ${start}`);

    test('is ended with a successful run, and with no other run', async () => {
      const other = new AbortController();
      const onProgress = vi.fn();
      const otherRun = run(stays, { signal: other.signal, onProgress });
      await expect.poll(() => onProgress.mock.calls.length, { timeout: 60_000 }).toBeTruthy();
      const otherPid = onProgress.mock.calls[0][0];

      const { answer } = await run(node(`const then = () => process.exit(); ${start}`));
      expect([await isRunning(answer), await isRunning(otherPid)]).toEqual([false, true]);

      other.abort();
      await otherRun;
      expect(await isRunning(otherPid)).toBe(false);
    });
  });

  test('a process that left the group and the environment, with the pipes, is not waited for', async () => {
    const escape = `const child = child_process.spawn('sleep', ['600'], { detached: true, stdio: 'inherit', env: { PATH: process.env.PATH } });
      child.unref(); console.log(String(child.pid))`;

    const result = await run(node(escape));

    expect(result.failure).toBeNull();
    process.kill(Number(result.answer));
  });

  test('the time limit is named', async () => {
    const { failure } = await run(['sleep', '600'], { timeoutMs: 200 });
    expect(failure).toMatchObject({
      kind: 'timedOut',
      message: 'The command for Local did not finish within 0.2 seconds.',
    });
  });

  test('the time limit starts once the process is recorded', async () => {
    let recordedAt = 0;
    const onSpawn = () => sleep(400).then(() => void (recordedAt = performance.now()));
    await run(['sleep', '600'], { timeoutMs: 300, onSpawn });
    expect(performance.now() - recordedAt).toBeGreaterThan(250);
  });

  test('an agent that never exits after answering has succeeded', async () => {
    const result = await asCodex(
      `console.log(${JSON.stringify(CODEX_ANSWER)}); setInterval(() => {}, 1000)`,
    );
    expect(result).toMatchObject({ failure: null, answer: 'LRU ✓' });
  });

  test('an agent that keeps retrying a rejected login is stopped', async () => {
    const retry = { type: 'error', message: 'Reconnecting... (unexpected status 401)' };
    const result = await asCodex(`setInterval(() => console.log('${JSON.stringify(retry)}'), 10)`);
    expect(result.failure).toMatchObject({
      kind: 'notLoggedIn',
      fix: expect.stringContaining('`codex login`'),
    });
  });

  test('an agent may close stdin without reading a long prompt', async () => {
    const result = await run(['sh', '-c', 'exec <&-; echo early'], {
      prompt: 'x'.repeat(4_000_000),
    });
    expect(result).toMatchObject({ failure: null, answer: 'early\n' });
  });

  test.each([
    ['command', 'stdout'],
    ['codex', 'stdout'],
    ['codex', 'stderr'],
  ] as const)('a %s that prints one endless line on %s is stopped', async (tool, pipe) => {
    const flood = `const flood = () => process.${pipe}.write('x'.repeat(65536), flood); flood()`;
    let shown = 0;

    const result = await run([...node(flood), 'exec'], {
      tool,
      onProgress: (text) => (shown += text.length),
    });

    expect(result.failure?.kind).toBe('tooMuchOutput');
    expect(shown).toBeLessThan(5_000_000);
  });
});

describe('output that arrives a byte at a time', () => {
  const trickle = (text: string) => `(async () => {
    for (const byte of Buffer.from(${JSON.stringify(text)})) {
      fs.writeSync(1, Buffer.of(byte));
      await new Promise((resolve) => setTimeout(resolve, 2));
    }
  })()`;

  test('keeps its characters whole', async () => {
    expect(await asCodex(trickle(CODEX_ANSWER))).toMatchObject({ failure: null, answer: 'LRU ✓' });
  });

  test('is shown without terminal escapes', async () => {
    let progress = '';
    await run(node(trickle('\x1b[1;31mred\x1b[0m\x07 ✓\r\n')), {
      onProgress: (text) => (progress += text),
    });
    expect(progress).toBe('red ✓\n');
  });
});
