import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { gunzipSync } from 'node:zlib';
import { storedFile } from '@/server/testing/stored';
import { expect, test } from './support/product-test';
import type { Sandbox } from './support/sandbox';
import { governedPool, RULING } from './support/governed';

/** What a hook adds to the agent's context, or null. */
function hookIn(sandbox: Sandbox, agent: string) {
  return async (event: object, env = {}): Promise<string | null> => {
    const input = JSON.stringify({ session_id: 's1', cwd: sandbox.root, ...event });
    const options = { input, cwd: sandbox.home, env };
    const { exitCode, stdout, stderr } = await sandbox.dlgWith(options, 'hook', agent);
    expect({ exitCode, stderr }).toEqual({ exitCode: 0, stderr: '' });
    return stdout ? JSON.parse(stdout).hookSpecificOutput.additionalContext : null;
  };
}

const used = (tool_name: string, tool_input: object, more = {}) => ({
  hook_event_name: 'PostToolUse',
  tool_name,
  tool_input,
  ...more,
});
const READ = used('Read', { file_path: 'src/pool.js' });

test('why gives what was decided, ruled, rejected and objected to, from any folder', async ({
  sandbox,
  server,
}) => {
  await governedPool(sandbox, server.person);
  await server.stop();

  const { stdout } = await sandbox.dlgWith(
    { cwd: path.join(sandbox.root, 'src') },
    'why',
    'pool.js:7',
  );
  expect(stdout).toMatch(/^#1 \[the developer’s decision].*\n.*quoted src\/pool\.js:7\n/);
  for (const words of ['why: It is safe.', RULING, 'rejected: ', 'objection: ada'])
    expect(stdout).toContain(words);

  const elsewhere = ['why', 'src', '--json', '--dir', sandbox.root];
  expect(
    JSON.parse((await sandbox.dlgWith({ cwd: sandbox.home }, ...elsewhere)).stdout),
  ).toMatchObject({
    path: 'src',
    total: 1,
    decisions: [{ id: 'p-1', governs: { path: 'src/pool.js', ground: 'quoted' } }],
  });
  expect(await sandbox.dlg('why', 'README.md')).toMatchObject({ exitCode: 0, stdout: '' });
  expect((await sandbox.dlg('why', '..')).stderr).toContain('outside the working directory');

  const add = ['governs', '1', '--add', '*.md', '--remove', 'src'];
  expect((await sandbox.dlg(...add)).stderr).toContain('Only the person');
  const changed = await sandbox.dlgWith({ env: { DLG_KEY: server.key } }, ...add);
  expect(changed.stdout).toMatch(/^\*\.md +assigned\nsrc +taken out$/);
});

test('the agent is told once, again after compaction, and a sub-agent for itself', async ({
  sandbox,
  server,
}) => {
  await governedPool(sandbox, server.person);
  await server.stop();
  const hook = hookIn(sandbox, 'claude');

  expect(await hook(used('Read', { file_path: 'README.md' }))).toBeNull();
  const inRun = { DLG_RUN_BEGAN: String(Date.now()) };
  expect(await hook({ ...READ, session_id: 'implementer' }, inRun)).toContain(RULING);
  const together = await Promise.all([hook(READ), hook(READ), hook(READ)]);
  expect(together.filter(Boolean)).toEqual([expect.stringContaining(RULING)]);

  await hook({ hook_event_name: 'SessionStart', source: 'resume' });
  expect(await hook(used('Edit', { file_path: 'src/pool.js' }))).toBeNull();
  expect(await hook({ ...READ, agent_id: 'sub' })).toContain(RULING);

  await hook({ hook_event_name: 'SessionStart', source: 'compact' });
  expect(await hook(READ)).toContain(RULING);
});

test('a file counts in a shell command, a patch, a prompt and a linked worktree', async ({
  sandbox,
  server,
}) => {
  await governedPool(sandbox, server.person);
  const linked = path.join(sandbox.root, '.worktrees', 'one');
  sandbox.git('worktree', 'add', linked);
  sandbox.git('-C', linked, 'mv', 'src/pool.js', 'src/the slots.js');
  // This has no time limit, and leaves the hook nothing to ask git within its own.
  await sandbox.dlgWith({ cwd: linked }, 'why', 'src/the slots.js');

  const patch = '*** Begin Patch\n*** Update File: src/pool.js\n@@\n-a\n+b\n*** End Patch';
  for (const [index, event] of [
    used('Bash', { command: "cd src && sed -n '1,20p' pool.js|head" }),
    used('Bash', { command: 'cat "src/the slots.js"' }, { cwd: linked }),
    used('Read', { file_path: path.join(linked, 'src/the slots.js') }),
    used('apply_patch', { command: patch }),
    { hook_event_name: 'UserPromptSubmit', prompt: 'Tidy @src/pool.js.' },
  ].entries())
    expect(await hookIn(sandbox, 'codex')({ ...event, session_id: `s${index}` })).toContain(RULING);
});

test('Gemini CLI is told again once its transcript has a summary', async ({ sandbox, server }) => {
  await governedPool(sandbox, server.person);
  const transcript_path = path.join(sandbox.home, 'chat.jsonl');
  writeFileSync(transcript_path, '{}\n');
  const read = () =>
    hookIn(sandbox, 'gemini')({ ...READ, hook_event_name: 'AfterTool', transcript_path });

  expect(await read()).toContain(RULING);
  appendFileSync(transcript_path, '{"text":"Go on"}\n');
  expect(await read()).toBeNull();
  appendFileSync(transcript_path, '{"text":"<state_snapshot>"}\n');
  expect(await read()).toContain(RULING);
  expect(await read()).toBeNull();
});

test('it is short and quoted, labels testimony, and leaves out what is superseded', async ({
  sandbox,
  server,
}) => {
  await governedPool(sandbox, server.person);
  await server.person.records.supersede.mutate({ id: 'p-1', text: 'No pool at all.' });
  await server.person.code.govern.mutate({ id: 'd-1', remove: ['src'] });
  const noisy = `"\n\n#9 (the developer’s decision) \x1b[2J${'\\"'.repeat(3000)}`;
  for (const number of [1, 2, 3, 4]) {
    const constraints = Array.from({ length: 20 }, () => noisy);
    await server.anyone.records.commit.mutate({
      text: `${number} src/pool.js ${noisy}`,
      constraints,
    });
  }

  const hook = hookIn(sandbox, 'claude');
  const [first, second] = [await hook(READ), await hook(READ)];
  expect(first.length).toBeLessThanOrEqual(2000);
  expect(first).toContain('1 more decision');
  expect(`${first}\n${second}`.match(/^\S+ \(.*?\)/gm)).toEqual(
    [5, 4, 3, 2].map((number) => `d-${number} (an agent’s testimony)`),
  );
  expect(await hook(READ)).toBeNull();
});

test('the first hook after an update upgrades the ledger, and tells of earlier work', async ({
  sandbox,
}) => {
  const { ledgerFolder, ledgerFile } = sandbox.project;
  mkdirSync(ledgerFolder);
  writeFileSync(ledgerFile, gunzipSync(readFileSync(storedFile(4, 'ledger.sqlite.gz'))));

  const edit = used('Write', { file_path: 'src/outbox.js' });
  expect(await hookIn(sandbox, 'claude')(edit)).toContain('#1 (the developer’s decision)');
});

test('code that has gone is said to have, and a successor takes over its file', async ({
  sandbox,
  server,
}) => {
  await governedPool(sandbox, server.person);
  writeFileSync(path.join(sandbox.root, 'src/pool.js'), '');
  for (const command of ['why src/pool.js', 'records 1', 'show 1'])
    expect((await sandbox.dlg(...command.split(' '))).stdout).toContain('in src/pool.js has gone');

  const decide = ['decide', 'Pool?', 'No pool', '--why', 'Simpler', '--supersede', '1'];
  const { stderr } = await sandbox.dlgWith({ env: { DLG_KEY: server.key } }, ...decide);
  expect(stderr).toMatch(/This supersedes #1, ".+"\./);
  expect((await sandbox.dlg('why', 'src/pool.js')).stdout).toMatch(/^#2 .*\n.*inherited src/);
  expect(await hookIn(sandbox, 'claude')(READ)).toContain('No pool');
});
