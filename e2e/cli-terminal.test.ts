import { readdirSync } from 'node:fs';
import path from 'node:path';
import { eventsOfType, setUpCli } from './support/cli';
import { hasTerminal, inTerminal } from './support/terminal';
import { expect, test } from './support/product-test';

test.beforeEach(({ skip }) =>
  skip(!hasTerminal, "These need util-linux's script, for a pseudo-terminal."),
);

const DECIDE = ['decide', 'Which queue?', 'Use Postgres', '--why', 'We run it\u202e already'];

test('the person is shown the brief and asked, and no key is left behind', async ({ sandbox }) => {
  const cli = await setUpCli(sandbox);

  const declined = inTerminal(sandbox, DECIDE);
  await declined.type('Approve this brief?', '\r');
  expect((await declined.ended()).exitCode).toBe(1);
  expect((await inTerminal(sandbox, [...DECIDE, '--yes']).ended()).screen).toContain(
    'does not replace a key',
  );
  expect(await cli.json('problems')).toEqual([]);

  const accepted = inTerminal(sandbox, DECIDE);
  await accepted.type('Approve this brief?', 'y');
  const { exitCode, screen } = await accepted.ended();

  const { brief } = await cli.json('brief', '1');
  expect(exitCode).toBe(0);
  expect(screen).toContain(brief.replace('\u202e', '\\u{202e}'));
  expect(JSON.stringify(eventsOfType(sandbox, 'problem.approved'))).toContain('terminal-');
  expect(readdirSync(path.join(sandbox.project.trustFolder, 'keys'))).toHaveLength(1);
});

test('an implementation shows progress, and Ctrl-C cancels it on the server', async ({
  sandbox,
  idleServer,
}) => {
  const cli = await setUpCli(sandbox);
  await idleServer.start();
  await cli.person(...DECIDE);
  cli.primary.setRules([{ progress: 'Reading the worker', hang: true }]);

  const terminal = inTerminal(sandbox, ['implement', '1']);
  await terminal.type('Have claude build this', 'y');
  await terminal.type('review the work?', 'n');
  await terminal.type('Implementing: claude · Reading the worker', '\u0003');

  expect((await terminal.ended()).exitCode).toBe(1);
  expect(await cli.json('jobs')).toMatchObject([{ state: 'cancelled', keyless: false }]);
  expect(await cli.json('status', '1')).toMatchObject({ state: 'approved' });
});

test('NO_COLOR leaves headings and questions plain', async ({ sandbox }) => {
  const cli = await setUpCli(sandbox);
  await cli.anyone('new', 'Queue');
  // eslint-disable-next-line no-control-regex -- It looks for the escapes that set a colour.
  const colour = /\u001b\[\d+m/;

  expect((await inTerminal(sandbox, ['status', '1']).ended()).raw).toMatch(colour);
  expect((await inTerminal(sandbox, ['status', '1'], { NO_COLOR: '1' }).ended()).raw).not.toMatch(
    colour,
  );

  const asked = inTerminal(sandbox, ['note', '1', 'Mine', '--as-me'], { NO_COLOR: '1' });
  await asked.type('Add this note as yours?', 'y');
  expect((await asked.ended()).raw).not.toMatch(colour);
  expect(eventsOfType(sandbox, 'note.added')).toMatchObject([{ authority: 'person' }]);
});
