import { execa } from 'execa';
import { askQuestion } from './support/question';
import { expect, test } from './support/product-test';

test('a follower sees each row once, with or without a server, and refusals by every way in', async ({
  sandbox,
  idleServer: server,
}) => {
  await sandbox.dlg('init');
  await sandbox.dlg('new', 'Which queue?');
  const follower = execa(process.execPath, [sandbox.cli, 'audit', '--follow', '--json'], {
    cwd: sandbox.root,
    env: sandbox.env,
    extendEnv: false,
    reject: false,
  });
  let printed = '';
  follower.stdout.on('data', (chunk) => (printed += String(chunk)));
  const followed = () =>
    printed
      .split('\n')
      .slice(0, -1)
      .map((line) => JSON.parse(line));

  try {
    await expect.poll(followed).toHaveLength(1);
    expect((await sandbox.dlg('approve', '1')).exitCode).toBe(1);
    await sandbox.dlg('config', '--global', '--yes', 'set-deadline', '2d');
    const call = { jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name: 'approve' } };
    await sandbox.dlgWith({ input: `${JSON.stringify(call)}\n` }, 'mcp');

    await server.start();
    const headers = { 'X-Ledger': '1' };
    await fetch(`${server.url}/api/problems/1/approve`, { method: 'POST', headers, body: '{}' });
    await sandbox.dlgWith({ env: { DLG_KEY: server.key } }, 'keys', 'create', 'nightly');

    await expect.poll(followed).toMatchObject([
      { action: 'problem:created', authority: 'agent', change_id: '1' },
      { action: 'request:refused', authority: 'rule', channel: 'cli', change_id: '1' },
      { action: 'config:set', authority: null, reason: expect.stringContaining('172800') },
      { action: 'request:refused', channel: 'mcp' },
      { action: 'key:create', authority: 'dlg' },
      { action: 'request:refused', channel: 'api', change_id: '1' },
      { action: 'key:create', authority: 'person', subject: expect.stringMatching(/^nightly/) },
    ]);
  } finally {
    follower.kill();
    await follower;
  }

  expect(JSON.parse((await sandbox.dlg('audit', '--json')).stdout)).toEqual(followed().reverse());
  expect((await sandbox.dlg('audit', '--without-me')).stdout).toMatch(
    /Tried dlg approve[^]*Not attributed \(1\)[^]*--yes skipped the question/,
  );
});

test('with no server, racing commands record a lapse once', async ({ sandbox, server }) => {
  await askQuestion(server);
  await server.stop();
  await sandbox.dlg('config', '--yes', 'set-deadline', '1s');

  const show = async () => (await sandbox.dlg('show', '1')).stdout;
  await expect
    .poll(() => Promise.all([show(), show(), show()]))
    .toEqual(Array(3).fill(expect.stringContaining('on the timer’s authority')));

  const rows = JSON.parse((await sandbox.dlg('audit', '1', '--without-me', '--json')).stdout);
  expect(rows).toMatchObject([{ authority: 'timer', action: 'agent:question' }]);
});
