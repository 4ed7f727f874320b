import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { setUpCli } from './support/cli';
import { expect, test } from './support/product-test';
import { hasTerminal, inTerminal } from './support/terminal';

const DECIDE = ['decide', 'Which queue?', 'Use an outbox', '--why', 'It survives a restart'];
const OUTBOX = 'src/outbox.js';
const REVIEWS = [
  { when: 'Answer each by its key', answer: '[N1] AGREE: it exports the outbox now.' },
  { answer: `NEW (major): It exports nothing.\nEVIDENCE: ${OUTBOX}:1 \`export {};\`` },
];
const FIXES = [{ writeFiles: { [OUTBOX]: 'export const outbox = [];\n' }, answer: 'Fixed.' }];

test('a script sends, reads the diff, has the findings fixed, and accepts', async ({ sandbox }) => {
  const cli = await setUpCli(sandbox);
  cli.second.setRules(REVIEWS);
  await cli.person(...DECIDE);

  const report = await cli.person('implement', '1', '--review');
  expect(report).toContain(`folder: ${sandbox.root}\n  added ${OUTBOX}`);
  expect(report).toContain('[N1] second (major, open): It exports nothing.');
  expect(await cli.anyone('status', '1')).toContain(
    'Needs you: The review of the work has open findings',
  );

  writeFileSync(path.join(sandbox.folder, 'work.patch'), `${await cli.anyone('diff', '1')}\n`);
  expect(sandbox.git('apply', '--reverse', '--numstat', '--check', '../work.patch')).toBe(
    `0\t1\t${OUTBOX}`,
  );

  await cli.person('comment', '1', `./${OUTBOX}:1`, 'Name', 'it', 'outbox');
  for (const verb of ['fix', 'accept'])
    expect((await sandbox.dlg(verb, '1')).stderr).toContain('Only the person');

  cli.primary.setRules(FIXES);
  const brief = await cli.anyone('fix', '1', '--dry-run');
  expect(await cli.person('fix', '1', '--review')).toContain('[N1] second (major, fixed)');
  expect(cli.primary.prompts()[1]).toBe(`${brief}\n`);
  expect(brief).toMatch(/Name it outbox[^]+It exports nothing/);

  await cli.person('accept', '1');
  expect(await cli.json('status', '1')).toMatchObject({
    status: 'sent',
    state: 'accepted',
    next_step: 'none',
  });
});

test('a terminal offers the review ticked, and what to fix', async ({ sandbox, skip }) => {
  skip(!hasTerminal, "This needs util-linux's script, for a pseudo-terminal.");
  const cli = await setUpCli(sandbox);
  cli.second.setRules(REVIEWS);
  await cli.person(...DECIDE);

  const sending = inTerminal(sandbox, ['implement', '1']);
  await sending.type('Have claude build this in a private copy', 'y');
  await sending.type('Have second review the work?', '\r');
  expect((await sending.ended()).screen).toMatch(
    /Making a private copy of \d+ files[^]+It exports nothing/,
  );

  cli.primary.setRules(FIXES);
  const fixing = inTerminal(sandbox, ['fix', '1']);
  await fixing.type('N1, from second', '\r');
  await fixing.type('Approve this addendum', 'y');
  await fixing.type('Have second review the work?', 'n');
  expect((await fixing.ended()).exitCode).toBe(0);
  expect([sandbox.read(OUTBOX), cli.second.prompts().length]).toEqual([
    FIXES[0].writeFiles[OUTBOX],
    1,
  ]);
});

test('a conflict is shown with the ways on, and one of them is a branch', async ({ sandbox }) => {
  const cli = await setUpCli(sandbox);
  const go = path.join(sandbox.folder, 'go');
  cli.primary.setRules([
    { writeFiles: { 'README.md': '# Its shop\n' }, waitForFile: go, answer: 'Done.' },
  ]);
  await cli.person(...DECIDE);

  const sending = sandbox.dlgWith({ env: { DLG_KEY: cli.key } }, 'implement', '1');
  await expect.poll(() => cli.primary.calls()).toHaveLength(1);
  sandbox.write({ 'README.md': '# My shop\n', '../go': '' });
  expect(await sending).toMatchObject({
    exitCode: 1,
    stdout: expect.stringContaining('not applied: README.md'),
  });

  const { stderr } = await sandbox.dlg('apply', '1', '--dry-run');
  expect(stderr).toMatch(/yours:\n +\| # My shop\n +the agent’s:\n +\| # Its shop[^]+--branch/);
  expect(await cli.person('apply', '1', '--branch', 'outbox')).toContain('on the branch outbox');
  expect([sandbox.git('show', 'outbox:README.md'), sandbox.read('README.md')]).toEqual([
    '# Its shop',
    '# My shop\n',
  ]);

  await cli.person('discard', '1');
  expect(await cli.json('status', '1')).toMatchObject({ next_step: 'send' });
});

test.for([false, true])(
  'the tree is the worktree that the command is run in (server: %s)',
  async (withServer, { sandbox, idleServer }) => {
    const cli = await setUpCli(sandbox);
    await cli.person(...DECIDE);
    if (withServer) await idleServer.start();
    const cwd = path.join(sandbox.folder, 'feature');
    sandbox.git('worktree', 'add', cwd);
    const inWorktree = (...args: string[]) =>
      sandbox.dlgWith({ cwd, env: { DLG_KEY: cli.key } }, ...args);

    expect((await inWorktree('implement', '1')).stdout).toContain(`folder: ${cwd}`);
    expect([cwd, sandbox.root].map((folder) => existsSync(path.join(folder, OUTBOX)))).toEqual([
      true,
      false,
    ]);
    cli.primary.setRules([
      { writeFiles: { 'more.js': '' }, answer: 'Done.', times: 1, when: 'Addendum' },
      { writeFiles: { [OUTBOX]: 'export {};' }, answer: 'Done.' },
    ]);
    expect(await cli.person('fix', '1', '--note', 'More')).toContain(`folder: ${cwd}`);
    expect(await cli.anyone('diff', '1')).toMatch(/outbox\.js[^]+more\.js/);
    for (const args of [[], [], ['--undo'], []]) await cli.person('revert', '1', ...args);
    expect(existsSync(path.join(cwd, OUTBOX))).toBe(false);

    await sandbox.dlg('config', '--yes', 'set-workdir', sandbox.root);
    await inWorktree('implement', '1');
    expect([cwd, sandbox.root].map((folder) => existsSync(path.join(folder, OUTBOX)))).toEqual([
      false,
      true,
    ]);
  },
);

test('the worktrees of a bare clone share one ledger', async ({ sandbox }) => {
  const [bare, first, second] = ['bare.git', 'first', 'second'].map((name) =>
    path.join(sandbox.folder, name),
  );
  sandbox.git('clone', '--bare', '.', bare);
  for (const tree of [first, second]) sandbox.git('-C', bare, 'worktree', 'add', tree);

  await sandbox.dlgWith({ cwd: second }, 'init');
  await sandbox.dlgWith({ cwd: second }, 'new', 'From the second');
  await sandbox.dlgWith({ cwd: first }, 'init');
  expect((await sandbox.dlgWith({ cwd: first }, 'problems')).stdout).toContain('From the second');
  expect(existsSync(path.join(first, '.decision-ledger'))).toBe(false);
});

test('the copy is configured, shown and removed from a terminal', async ({ sandbox }) => {
  const cli = await setUpCli(sandbox);
  sandbox.write({ 'data/big.bin': 'big' });
  await cli.anyone('config', '--yes', 'exclude-from-copy', 'data/');
  await cli.anyone('config', '--yes', 'set-copy-setup', "sh -c 'echo ready > ready.txt'");
  await cli.person(...DECIDE);
  await cli.person('implement', '1');

  const { tree } = await cli.json('copy');
  expect([
    existsSync(path.join(tree, 'data')),
    readFileSync(path.join(tree, 'ready.txt'), 'utf8'),
  ]).toEqual([false, 'ready\n']);
  expect(await cli.person('copy', '--remove')).toContain('has no private copy');

  await cli.anyone('config', '--yes', 'implement-in', 'place');
  cli.primary.setRules(FIXES);
  await cli.person('implement', '1');
  expect(cli.primary.calls().map(({ cwd }) => cwd)).toEqual([tree, sandbox.root]);
});
