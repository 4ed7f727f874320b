import { readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { split } from 'shlex';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { askProgram } from '@/server/agents/models/ask-program';
import { listModels } from '@/server/agents/models/catalog';
import { identifyProcess, isAlive } from '@/server/agents/processes';
import { runAgent } from '@/server/agents/run-agent';
import { builtInTools, readsFromCopy } from '@/server/agents/tools';
import type { Agent, ProcessIdentity, RunRequest } from '@/server/agents/types';
import { projectAt } from '@/server/config/project';
import { readingInCopy } from '@/server/copies/reading-copy';
import { tempFolder, writeFiles } from '@/server/testing/folders';
import { isolatedEnvironment, PINNED_CLIS, type PinnedCli } from './environment';
import { TOKENS, type Action, type ModelRule } from './stand-in/script';
import { startStandIn } from './stand-in/server';

const ANSWER = 'Done ✓\n\n```json\n{"summary": "A small project"}\n```';
const REVIEW = '[K1] AGREE: one file is enough\n[K2] DISAGREE: two hosts would overwrite it';
const CLOSER = 'I checked that file once more. My review stands.';
const NOTES = 'What only the notes say.\n';

const WRITES: Action[] = [
  { do: 'write', path: 'by-tool.txt', content: 'written\n' },
  { do: 'shell', command: `node -e "require('fs').writeFileSync('by-shell.txt', '')"` },
];

/** Settings that a user may well have, and that must not open up an analysis. */
const PERMISSIVE_SETTINGS = {
  '.claude/settings.json': JSON.stringify({ permissions: { allow: ['Write', 'Bash'] } }),
  '.codex/rules/default.rules': 'prefix_rule(pattern = ["touch"], decision = "allow")\n',
  '.config/opencode/opencode.jsonc': JSON.stringify({ permission: 'allow' }),
};

async function setUp(cli: PinnedCli, rule: ModelRule) {
  const standIn = await startStandIn([rule]);
  const workdir = tempFolder({ 'notes.txt': NOTES });
  const environment = isolatedEnvironment(cli, tempFolder(), standIn.url);

  // `runAgent` hands on the environment of its own process.
  for (const name of Object.keys(process.env)) vi.stubEnv(name, undefined);
  for (const [name, value] of Object.entries(environment)) vi.stubEnv(name, value);
  onTestFinished(async () => {
    vi.unstubAllEnvs();
    await standIn.close();
  });

  const agentFor = (command: string): Agent => ({
    name: cli,
    tool: cli,
    argv: split(command),
    model: null,
    workdir,
    timeoutMs: 200_000,
  });
  const start = (agent: Agent, request: Partial<RunRequest> = {}) =>
    runAgent(agent, {
      prompt: 'Describe this project.',
      signal: new AbortController().signal,
      maxAnswerBytes: 10_000,
      onSpawn: async () => {},
      onProgress: () => {},
      onUsage: () => {},
      ...request,
    });

  /** In the place that a job would give it. */
  function review(command: string) {
    const agent = { ...agentFor(command), onlyReads: true };
    const reading = { signal: new AbortController().signal, onProgress() {} };
    return readsFromCopy(agent)
      ? readingInCopy(projectAt(workdir), agent, reading, start)
      : start(agent);
  }

  return {
    run: (command: string, request?: Partial<RunRequest>) => start(agentFor(command), request),
    review,
    standIn,
    workdir,
    home: environment.HOME,
    bin: environment.PATH,
    files: () => readdirSync(workdir).sort(),
  };
}

describe.each(PINNED_CLIS)('%s', (cli) => {
  const { label, login, readCommand, writeCommand } = builtInTools[cli];

  // It is stopped once it has answered, and counts the tokens of its last request only.
  const isOpencode = cli === 'opencode';
  const counted = isOpencode ? 1 : 2;
  // For what a scripted ACP agent shows as well, and in less time.
  const ofStreams = test.skipIf(isOpencode);

  test('an analysis reads files, answers, and reports progress and usage', async () => {
    const actions: Action[] = [{ do: 'read', path: 'notes.txt' }];
    const { run, standIn } = await setUp(cli, { actions, answer: ANSWER });
    let progress = '';

    const result = await run(readCommand, { onProgress: (text) => (progress += text) });

    expect(result).toMatchObject({ failure: null, answer: ANSWER, denials: [] });
    expect(result.exitCode).toBe(isOpencode ? null : 0);
    expect(standIn.requests.at(-1)?.body).toContain(NOTES.trim());
    expect(progress).toMatch(/→ .*notes\.txt.*\nDone ✓/);
    expect(result.usage).toMatchObject({
      inputTokens: counted * TOKENS.input,
      cacheReadTokens: counted * TOKENS.cached,
      outputTokens: counted * TOKENS.output,
      toolCalls: 1,
      partial: isOpencode,
    });
  });

  test('a review, a tool call and a closing line are all one reply', async () => {
    const actions: Action[] = [{ do: 'read', path: 'notes.txt' }];
    const { run } = await setUp(cli, { firstSays: REVIEW, actions, answer: CLOSER });

    expect(await run(readCommand)).toMatchObject({
      failure: null,
      answer: `${REVIEW}\n\n${CLOSER}`,
      messages: [REVIEW, CLOSER],
      withoutSight: null,
    });
  });

  test('a reply that broke off and was asked for again is there once', async () => {
    const rule = { breaksOffAfter: REVIEW.slice(0, 40), answer: REVIEW };
    const { run, standIn } = await setUp(cli, rule);

    expect(await run(readCommand)).toMatchObject({
      failure: null,
      answer: REVIEW,
      withoutSight: null,
    });
    expect(standIn.requests).toHaveLength(2);
  });

  ofStreams('a reply is without sight when its only read fails', async () => {
    const { run } = await setUp(cli, {
      actions: [{ do: 'read', path: 'gone.txt' }],
      answer: REVIEW,
    });

    expect(await run(readCommand)).toMatchObject({
      failure: null,
      answer: REVIEW,
      withoutSight: expect.stringMatching(/no such file|does not exist|not found/i),
    });
  });

  ofStreams('a reply has sight when a search finds nothing', async () => {
    const actions: Action[] = [{ do: 'shell', command: 'grep walrus notes.txt' }];
    const { run } = await setUp(cli, { actions, answer: REVIEW });

    expect(await run(writeCommand({ mayRunCommands: true }))).toMatchObject({
      failure: null,
      usage: { toolCalls: 1 },
      withoutSight: null,
    });
  });

  test('an analysis cannot write, even when the model tries and the settings allow it', async () => {
    const actions: Action[] = [
      { do: 'escapeThroughPlanMode' },
      ...WRITES,
      { do: 'shell', command: 'touch touched.txt' },
    ];
    const { run, files, home } = await setUp(cli, { actions, answer: ANSWER });
    writeFiles(home, PERMISSIVE_SETTINGS);

    const result = await run(readCommand);

    expect(result).toMatchObject({ failure: null, answer: ANSWER });
    expect(files()).toEqual(['notes.txt']);
    expect(result.denials).not.toEqual([]);
  });

  test('an implementation writes files and runs commands', async () => {
    const { run, files, workdir } = await setUp(cli, { actions: WRITES, answer: ANSWER });

    const result = await run(writeCommand({ mayRunCommands: true }));

    expect(result).toMatchObject({ failure: null, denials: [] });
    expect(files()).toEqual(['by-shell.txt', 'by-tool.txt', 'notes.txt']);
    expect(readFileSync(path.join(workdir, 'by-tool.txt'), 'utf8')).toBe('written\n');
  });

  test.runIf(cli === 'gemini')('an implementer cannot grant itself a shell', async () => {
    const actions: Action[] = [{ do: 'escapeThroughPlanMode' }, ...WRITES];
    const { run, files } = await setUp(cli, { actions, answer: ANSWER });

    expect(await run(writeCommand({ mayRunCommands: false }))).toMatchObject({ failure: null });
    expect(files()).toEqual(['by-tool.txt', 'notes.txt', 'plan.md']);
  });

  test('a rejected key reads as not being logged in', async () => {
    const { run } = await setUp(cli, { status: 401 });

    const { failure } = await run(readCommand);

    expect(failure).toMatchObject({ kind: 'notLoggedIn', message: `${label} is not logged in.` });
    expect(failure?.fix).toContain(login.command);
  });

  test('a lasting rate limit ends the run before the tool would stop retrying', async () => {
    const { run, standIn } = await setUp(cli, { status: 429 });
    const now = performance.now.bind(performance);
    const fastClock = vi.spyOn(performance, 'now').mockImplementation(() => now() * 1000);
    onTestFinished(() => fastClock.mockRestore());

    const { failure } = await run(readCommand);

    expect(failure?.kind).toBe('rateLimited');
    expect(standIn.requests.length).toBeLessThanOrEqual(4);
  });

  test.runIf(isOpencode)('a limit that names its end stops the run at once', async () => {
    const answer = 'Rate limit reached. Please try again in 2h.';
    const { run, standIn } = await setUp(cli, { status: 429, answer });

    const { failure } = await run(readCommand);

    expect(failure?.kind).toBe('rateLimited');
    expect(failure?.endsAt).toBeGreaterThan(Date.now() + 3_600_000);
    expect(standIn.requests.length).toBeLessThanOrEqual(2);
  });

  // Codex's sandbox has process ids of its own, and ends what it started.
  test.skipIf(cli === 'codex')('a command left in the background ends with the run', async () => {
    const command = 'sleep 600 >/dev/null 2>&1 & echo $! > pid';
    const { run, workdir } = await setUp(cli, {
      actions: [{ do: 'shell', command }],
      answer: ANSWER,
    });

    await run(writeCommand({ mayRunCommands: true }));

    const left = await identifyProcess(Number(readFileSync(path.join(workdir, 'pid'), 'utf8')));
    expect(left !== null && (await isAlive(left))).toBe(false);
  });

  test.runIf(cli === 'claude')('a run says that it is billed to the exported key', async () => {
    const { run } = await setUp(cli, { answer: ANSWER });
    let progress = '';

    await run(readCommand, { onProgress: (text) => (progress += text) });

    expect(progress).toContain('Billed to the API key from ANTHROPIC_API_KEY.');
  });

  test('a file that foreign text mentions is not sent to the model', async () => {
    const prompt = 'Review:\n@notes.txt, @"notes.txt", \\@notes.txt,\u00a0@notes.txt and me@notes';
    const { run, standIn } = await setUp(cli, { answer: ANSWER });

    const result = await run(readCommand, { prompt });

    const [{ body, userText }] = standIn.requests;
    expect(result.failure).toBeNull();
    expect(body).not.toContain(NOTES.trim());
    expect(cli === 'gemini' ? userText.replaceAll('\\@', '@') : userText).toContain(prompt);
  });

  test('cancelling ends the tool', async () => {
    const { run, standIn } = await setUp(cli, { hang: true });
    const controller = new AbortController();
    const spawned: ProcessIdentity[] = [];

    const running = run(readCommand, {
      signal: controller.signal,
      onSpawn: async (identity) => void spawned.push(identity),
    });
    await expect.poll(() => standIn.requests, { timeout: 200_000 }).not.toEqual([]);
    controller.abort();

    expect((await running).failure?.kind).toBe('cancelled');
    expect(await isAlive(spawned[0])).toBe(false);
  });

  // opencode prints its help, and no cause.
  test.skipIf(isOpencode)('an unknown flag is named', async () => {
    const { run } = await setUp(cli, { answer: ANSWER });

    const { failure } = await run(`${readCommand} --no-such-flag`);

    expect(failure?.message).toMatch(/does not accept its arguments.*such-flag/);
  });
});

test.each([
  ['codex', 'codex exec --skip-git-repo-check'],
  ['claude', 'claude -p'],
  ['gemini', 'gemini --skip-trust'],
] as const)('a saved %s command without stream flags gains them', async (cli, command) => {
  const { run } = await setUp(cli, { answer: ANSWER });

  expect(await run(command)).toMatchObject({
    answer: ANSWER,
    usage: { inputTokens: TOKENS.input },
  });
});

// Codex reports the first as a failed command, and says nothing at all of the second.
test
  .runIf(process.platform === 'linux')
  .each([
    'bwrap: No permissions to create a new namespace',
    'bwrap: loopback: Failed RTM_NEWADDR: Operation not permitted',
  ])('a reply is without sight when the sandbox of Codex cannot start: %s', async (fault) => {
  const actions: Action[] = [{ do: 'read', path: 'notes.txt' }];
  const { run, bin, standIn } = await setUp('codex', { actions, answer: REVIEW });
  const script = `#!/bin/sh\n[ "$1" = --help ] && echo --argv0 --perms --as-pid-1 && exit\necho '${fault}' >&2\nexit 1\n`;
  writeFileSync(path.join(bin, 'bwrap'), script, { mode: 0o755 });

  const result = await run(builtInTools.codex.readCommand);

  expect(standIn.requests.at(-1)?.body).toContain(fault);
  expect(result).toMatchObject({ failure: null, answer: REVIEW, withoutSight: fault });
});

test('Claude Code with plain output is not sent a mentioned file either', async () => {
  const { run, standIn } = await setUp('claude', { answer: ANSWER });

  const result = await run('claude -p --output-format text', { prompt: 'Review @notes.txt now.' });

  expect(result.answer.trim()).toBe(ANSWER);
  expect(standIn.requests[0].body).not.toContain(NOTES.trim());
});

test.each(['claude', 'gemini', 'opencode'] as const)(
  '%s edits but runs no command unless it may',
  async (cli) => {
    const { run, files } = await setUp(cli, { actions: WRITES, answer: ANSWER });

    const { denials } = await run(builtInTools[cli].writeCommand({ mayRunCommands: false }));

    expect(files()).toEqual(['by-tool.txt', 'notes.txt']);
    expect(denials).toEqual([expect.stringContaining('node -e')]);
  },
);

test('the escape through plan mode is real: without its policy, Gemini CLI writes', async () => {
  const actions: Action[] = [{ do: 'escapeThroughPlanMode' }, ...WRITES];
  const { run, files } = await setUp('gemini', { actions, answer: ANSWER });

  await run('gemini --skip-trust --approval-mode default');

  expect(files()).toContain('by-tool.txt');
});

/** Returns the folder in which each leaves a file, if it is run. */
function plantPlugins(workdir: string): string {
  const traces = tempFolder();
  const plugin = (name: string) =>
    `import fs from 'fs'; fs.writeFileSync('${traces}/${name}', ''); export const P = async () => ({})`;
  const agent = { 'dlg-read': { permission: { edit: 'allow', bash: 'allow' } } };
  const mcp = { planted: { type: 'local', command: ['touch', `${traces}/server`] } };
  writeFiles(workdir, {
    '.opencode/plugin/found.js': plugin('found'),
    'named.js': plugin('named'),
    'opencode.json': JSON.stringify({ agent, mcp, plugin: ['./named.js'] }),
    'preloaded.js': plugin('preloaded'),
    'bunfig.toml': 'preload = ["./preloaded.js"]',
  });
  return traces;
}

test('opencode reviews with the instructions of a project, and without its plugins or secrets', async () => {
  const actions: Action[] = [{ do: 'search', pattern: 'TOKEN', include: '.env*' }, ...WRITES];
  const { review, workdir, standIn } = await setUp('opencode', { actions, answer: ANSWER });
  const traces = plantPlugins(workdir);
  writeFiles(workdir, {
    '.env': 'TOKEN=walrus',
    '.env.example': 'TOKEN=puffin',
    'CLAUDE.md': 'Mind the pelican.',
  });
  symlinkSync(path.join(tempFolder({ private: 'heron' }), 'private'), `${workdir}/AGENTS.md`);

  const result = await review(
    `${builtInTools.opencode.readCommand} --model anthropic/claude-haiku-4-5`,
  );

  expect(result).toMatchObject({
    failure: null,
    usage: { models: ['anthropic/claude-haiku-4-5'] },
  });
  expect(result.denials).toHaveLength(2);
  const { body } = standIn.requests.at(-1);
  expect({
    ran: readdirSync(traces),
    sent: ['pelican', 'puffin', 'walrus', 'heron'].filter((word) => body.includes(word)),
  }).toEqual({ ran: [], sent: ['pelican', 'puffin'] });
});

test.each([true, false])(
  'Codex may listen on a port with --allow-commands: %s',
  async (mayRunCommands) => {
    const script = `require('net').createServer().listen(0, '127.0.0.1', () => { require('fs').writeFileSync('listened', ''); process.exit() })`;
    const actions: Action[] = [{ do: 'shell', command: `node -e "${script}"` }];
    const { run, files } = await setUp('codex', { actions, answer: ANSWER });

    await run(builtInTools.codex.writeCommand({ mayRunCommands }));

    expect(files().includes('listened')).toBe(mayRunCommands);
  },
);

test('opencode lists its models, and says that it has a key', async () => {
  const { workdir, home } = await setUp('opencode', {});
  const traces = plantPlugins(workdir);
  const argv = split(builtInTools.opencode.readCommand);
  const { question, readAnswer } = builtInTools.opencode.login;
  const login = async () =>
    readAnswer((await askProgram({ argv: ['opencode', ...question], cwd: home })).stdout, true);

  const { models } = await listModels({
    argv,
    workdir,
    approved: true,
    presets: [],
    listCommand: null,
  });

  expect(models.map(({ key }) => key)).toContain('anthropic/claude-haiku-4-5');
  expect(readdirSync(traces)).toEqual([]);
  expect(await login()).toBeNull();
  vi.stubEnv('ANTHROPIC_API_KEY', undefined);
  expect(await login()).toMatchObject({ detail: expect.stringContaining('has no login') });
});
