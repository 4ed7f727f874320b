import { existsSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { gitIn } from '@/server/testing/git';
import { HARD_PRIMARY, HARD_REVIEWERS, OBJECTIONS } from '@/server/testing/hard-problem';
import { setUpHardProblem } from './support/hard-problem';
import { expect, test } from './support/product-test';
import { hasTerminal, inTerminal } from './support/terminal';

const TITLE = 'Order emails go out twice';
const [ENTER, DOWN, CTRL_C] = ['\r', '\u001b[B', '\u0003'];
const atTerminal = test.skipIf(!hasTerminal);

for (const withServer of [false, true]) {
  atTerminal(
    `one command leads from a title to accepted work, with ${withServer ? 'a' : 'no'} server`,
    async ({ sandbox, idleServer }) => {
      const cli = await setUpHardProblem(sandbox);
      if (withServer) await idleServer.start();

      const terminal = inTerminal(sandbox, ['go', TITLE]);
      await terminal.type('How should it begin?', ENTER);
      await terminal.type('How do you rule on [K2]?', ENTER);
      await terminal.type('What is your answer?', ENTER);
      await terminal.type('to go back', `About 5,000${ENTER}`);
      await terminal.type('How do you rule on [K1]?', ENTER);
      await terminal.type('That was the last card', DOWN + ENTER);
      await terminal.type('How do you rule on [K1]?', ENTER, { anew: true });
      await terminal.type('That was the last card', ENTER, { anew: true });
      await terminal.type('Approve this brief', 'y');
      await terminal.type('Have claude build this', 'y');
      await terminal.type('review the work?', 'n');
      await terminal.type('What should become of the work', DOWN + ENTER);
      await terminal.type('Accept the work', 'y');

      const { exitCode, screen } = await terminal.ended();
      const { brief } = await cli.json('brief', '1');
      expect(exitCode).toBe(0);
      expect(screen).toContain(OBJECTIONS.ada);
      expect(screen).toContain('the primary advises you to reject it: The mailer takes a key.');
      expect(screen).toMatch(/evidence, src\/worker\.js:2 \(.*\):\n\s+\| await mailer\.send/);
      expect(screen.split(brief.trimEnd())).toHaveLength(2);
      expect(brief).toContain(OBJECTIONS.bob);
      expect(brief).toContain('About 5,000');
      expect(cli.primary.prompts()[0]).not.toContain('written by an agent');
      expect(cli.runs()).toBe(6);
      expect(existsSync(path.join(sandbox.root, 'src/outbox.js'))).toBe(true);
      expect(await cli.json('status', '1')).toMatchObject({ state: 'accepted' });
    },
  );
}

atTerminal('the last choice can be undone, and an objection deferred', async ({ sandbox }) => {
  const cli = await setUpHardProblem(sandbox);
  const terminal = inTerminal(sandbox, ['go', TITLE]);
  await terminal.type('How should it begin?', ENTER);
  await terminal.type('How do you rule on [K2]?', ENTER);
  await terminal.type('Undo the choice on [K2]', DOWN + DOWN + ENTER);
  await terminal.type('Defer bob’s objection', DOWN + DOWN + ENTER, { anew: true });
  await terminal.type('Answer it…', CTRL_C, { anew: true });
  await terminal.ended();

  const shown = await cli.anyone('show', '1');
  expect(shown).toContain('[K2]');
  expect(shown).not.toContain('your ruling');
  expect((await cli.json('status', '1')).to_settle).toHaveLength(2);
});

atTerminal('a diff that is approved is not built again', async ({ sandbox }) => {
  const cli = await setUpHardProblem(sandbox);
  for (const reviewer of [cli.ada, cli.bob]) reviewer.setRules([{ answer: '[K1] AGREE' }]);
  gitIn(sandbox.root, 'init');
  gitIn(sandbox.root, 'add', 'src');
  gitIn(sandbox.root, 'commit', '--allow-empty', '--message', 'Start');
  writeFileSync(path.join(sandbox.root, 'src/worker.js'), 'export {};\n');
  await cli.person('challenge', '--diff');

  const terminal = inTerminal(sandbox, ['go', '1']);
  await terminal.type('Approve this brief', 'y');
  expect((await terminal.ended()).screen).not.toContain('build this');
  expect((await inTerminal(sandbox, ['go', '1']).ended()).screen).not.toContain('build this');
});

atTerminal(
  'Ctrl-C leaves it resumable, and keys pressed during a wait answer nothing',
  async ({ sandbox }) => {
    const cli = await setUpHardProblem(sandbox);
    const gate = path.join(sandbox.folder, 'gate');
    cli.bob.setRules(HARD_REVIEWERS.bob.map((rule) => ({ ...rule, waitForFile: gate })));

    const first = inTerminal(sandbox, ['go', TITLE]);
    await first.type('How should it begin?', ENTER);
    await first.type('Round 1 of 1: reviewing: bob', CTRL_C);
    expect((await first.ended()).screen).toMatch(/To go on from here: .* go 1/);

    const second = inTerminal(sandbox, ['go', '1']);
    await second.type('reviewing: bob', ENTER + ENTER);
    writeFileSync(gate, '');
    await second.type('How do you rule on [K2]?', CTRL_C);
    await second.ended();

    expect(cli.ada.prompts()).toHaveLength(1);
    expect((await cli.json('status', '1')).to_settle).toHaveLength(3);
  },
);

atTerminal(
  'a problem that `dlg new` takes at a terminal is not called an agent’s',
  async ({ sandbox }) => {
    const cli = await setUpHardProblem(sandbox);
    await inTerminal(sandbox, ['new', TITLE]).ended();
    await cli.anyone('new', TITLE);
    await cli.anyone('analyse', '1');
    await cli.anyone('analyse', '2');

    expect(cli.primary.prompts().map((prompt) => prompt.includes('written by an agent'))).toEqual([
      false,
      true,
    ]);
    expect(await cli.json('show', '1')).toMatchObject({ authority: 'agent' });
  },
);

test('in a script it stops where the person is needed, even with a key, and says why', async ({
  sandbox,
}) => {
  const cli = await setUpHardProblem(sandbox);

  const said = await cli.person('go', TITLE, '--propose');
  expect(said).toMatch(
    /For you to settle: 3\n {2}\[K2\] .* \(blocker\)\n {2}question 1: How many orders a minute\?\n {2}\[K1\] Deduplication.*\n[^]*Next: settle what waits for you/,
  );
  expect(await cli.json('go', '1')).toMatchObject({ state: 'open', next_step: 'answer' });
  expect(cli.runs()).toBe(7);
  expect(await cli.anyone('show', '1')).toMatch(/by bob: Hold a lock[^]*NOT FOUND/);
});

atTerminal('a key that is held down settles one card', async ({ sandbox }) => {
  const cli = await setUpHardProblem(sandbox);
  await cli.anyone('go', TITLE);

  const terminal = inTerminal(sandbox, ['go', '1']);
  await terminal.type('How do you rule on [K2]?', ENTER);
  const repeating = setInterval(() => terminal.press(ENTER), 30);
  await terminal.type('The primary asks:', ENTER);
  await sleep(1500);
  clearInterval(repeating);
  await terminal.type('What is your answer?', CTRL_C);

  expect((await terminal.ended()).screen).not.toContain('to go back');
  expect((await cli.json('status', '1')).to_settle).toHaveLength(2);
});

test('in a script it says that a usage limit has paused the queue, and does not wait', async ({
  sandbox,
}) => {
  const cli = await setUpHardProblem(sandbox);
  cli.primary.setRules([{ fail: 'rateLimited' }]);
  await sandbox.dlg('go', TITLE);

  const { exitCode, stderr } = await sandbox.dlg('go', '1');
  expect(exitCode).toBe(1);
  expect(stderr).toMatch(/The queue is paused[^]*jobs --resume/);
});

test('with no primary it creates nothing, and a failure says how to go on', async ({ sandbox }) => {
  const cli = await setUpHardProblem(sandbox);
  cli.primary.setRules([{ fail: 'crash', times: 1 }, ...HARD_PRIMARY]);
  const failed = await sandbox.dlg('go', TITLE);
  expect(failed.exitCode).toBe(1);
  expect(failed.stderr).toMatch(/To go on from here: .* go 1/);

  cli.configure({ primary_command: undefined });
  expect((await sandbox.dlg('go', 'Another')).exitCode).toBe(1);
  expect(await cli.json('problems')).toHaveLength(1);
});
