import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import path from 'node:path';
import { sampleAnalysis } from '@/server/testing/samples';
import { eventsOfType, REPLY, setUpCli } from './support/cli';
import { expect, test } from './support/product-test';

for (const route of ['with a server', 'without a server']) {
  test.describe(route, () => {
    let cli: Awaited<ReturnType<typeof setUpCli>>;

    test.beforeEach(async ({ sandbox, idleServer }) => {
      cli = await setUpCli(sandbox);
      if (route === 'with a server') await idleServer.start();
      expect(await cli.anyone('new', 'Emails go out twice', '--key', 'issue-41')).toBe('problem 1');
    });

    test('a problem is debated by pipe and by runner', async ({ sandbox }) => {
      expect(await cli.json('new', 'Again', '--key', 'issue-41')).toEqual({ id: 1 });
      await cli.piping('Background', 'new', 'Poller', '--parent', '#1', '--file', '-');
      expect(await cli.anyone('problems')).toBe(
        '#1\topen\tEmails go out twice\n#2\topen\tPoller (in #1)',
      );

      expect(JSON.parse(await cli.anyone('analyze', '#1'))).toEqual({ replies: 0, round: 1 });
      const peeked = await cli.json('handoff', '1', 'chat', '-peek');
      expect(await cli.anyone('handoff', '1', 'chat')).toBe(peeked.text.replace(/\n$/, ''));
      expect(await cli.json('status', '1')).toMatchObject({
        waiting: ['chat'],
        to_send: ['second'],
      });

      const [, id] = /^review (\d+)$/.exec(await cli.piping(REPLY, 'review', '1', 'chat'));
      expect(await cli.anyone('parse', id)).toBe(`review ${id} by chat\n${REPLY.trimEnd()}`);

      const run = await cli.json('run', '1', 'second', '--timeout', '1h30m');
      expect(run.meta).toMatchObject({ agent: 'second', exit_code: 0, truncated: false });
      expect(JSON.parse(await cli.anyone('analyse', '1'))).toEqual({ replies: 2, round: 2 });

      expect(await cli.anyone('cost', '1')).toMatch(/agent +second +1 +no cost reported/);
      expect(await cli.anyone('show', '1')).toContain('chat DISAGREE: five seconds is too slow.');
      expect(eventsOfType(sandbox, 'problem.created')).toMatchObject([
        { authority: 'agent', channel: 'cli' },
        { authority: 'agent', channel: 'cli' },
      ]);
    });

    test('the person rules, approves, implements and reverts', async ({ sandbox }) => {
      await cli.anyone('analyse', '1');
      await cli.piping(REPLY, 'review', '1', 'chat');
      await cli.piping(REPLY, 'review', '1', 'second');
      await cli.person('answer', '1', '1', 'About', '200');
      await cli.person('resolve', '1', 'reject', '--note', 'Nobody waits for it');
      await cli.person('rule', '1', 'k2', '--reviewer', 'second');
      expect(await cli.anyone('finalize', '1')).toContain(
        'Next: approve the brief, after selecting',
      );
      expect(await cli.person('select', '1', '--why', 'Simple')).toContain('polled every second');

      expect((await sandbox.dlg('brief', '1')).exitCode).toBe(1);
      const { brief, digest } = await cli.json('brief', '1', '--preview');
      expect(createHash('sha256').update(brief).digest('hex')).toBe(digest);
      expect(brief).toContain('About 200');

      const env = { DLG_KEY: cli.key };
      const other = await sandbox.dlgWith({ env }, 'approve', '1', '--digest', '0'.repeat(64));
      expect(other.stderr).toContain('The brief has changed since it was shown.');
      await cli.person('approve', '1', '--digest', digest);

      const outbox = path.join(sandbox.root, 'src/outbox.js');
      expect(await cli.person('implement', '1')).toContain('added src/outbox.js');
      expect(cli.primary.prompts().at(-1)).toBe(brief);
      expect(await cli.anyone('revert', '1', '--dry-run')).toBe('remove src/outbox.js');
      await cli.person('revert', '1');
      expect(existsSync(outbox)).toBe(false);
      await cli.person('revert', '1', '--undo');
      expect(existsSync(outbox)).toBe(true);

      expect(eventsOfType(sandbox, 'problem.approved')).toMatchObject([
        { authority: 'person', channel: 'cli' },
      ]);
    });

    test('nothing is decided without a key, whatever the flags', async ({ sandbox }) => {
      const deciding = ['decide', '1', 'Use an outbox', '--why', 'Simple'];
      const attempts = [
        await sandbox.dlg(...deciding),
        await sandbox.dlg(...deciding, '--yes'),
        await sandbox.dlgWith({ env: { DLG_KEY: 'not a kéy' } }, ...deciding),
        await sandbox.dlg('defer', '1', '--why', 'Later', '--yes'),
        await sandbox.dlg('note', '1', 'Mine', '--as-me'),
      ];

      for (const attempt of attempts) {
        expect(attempt).toMatchObject({ exitCode: 1, stdout: '' });
        expect(attempt.stderr).toMatch(/^error: Only the person.*\n.*keys create/);
      }
      expect(await cli.json('status', '1')).toMatchObject({ status: 'open' });
      expect(await cli.person('defer', '1', '--why', 'Later')).toBe('#1 deferred');
    });

    test('a reply resumes the rounds that waited for it, and they finish', async () => {
      cli.primary.setRules([{ answer: sampleAnalysis(), delayMs: 1000 }]);
      await cli.anyone('analyse', '1');
      await cli.anyone('handoff', '1', 'chat');
      expect(await cli.anyone('cycle', '1', '--rounds', '1')).toContain('Waiting for: chat');

      await cli.piping(REPLY, 'review', '1', 'chat');

      await expect.poll(() => cli.json('jobs', '--active')).toEqual([]);
      expect(await cli.json('status', '1')).toMatchObject({ round: 2, new_replies: 0 });
    });

    test('Ctrl-C, `dlg cancel` and --timeout each stop the agent', async ({ sandbox }) => {
      await cli.anyone('analyse', '1');
      cli.primary.setRules([{ hang: true }]);
      cli.second.setRules([{ hang: true }]);

      const interrupted = sandbox.dlg('analyse', '1');
      await expect.poll(() => cli.primary.calls().length).toBe(2);
      interrupted.kill('SIGINT');
      expect(await interrupted).toMatchObject({ exitCode: 1, stdout: '' });

      const cancelled = sandbox.dlg('analyse', '1');
      await expect.poll(() => cli.primary.calls().length).toBe(3);
      const [{ id }] = await cli.json('jobs', '--active');
      expect(await cli.anyone('cancel', id)).toBe(`job ${id} cancelled`);
      expect((await cancelled).exitCode).toBe(1);

      expect((await sandbox.dlg('run', '1', 'second', '--timeout=1s')).exitCode).toBe(1);

      expect(await cli.json('jobs')).toMatchObject([
        { state: 'failed', runs: [{ failure: { kind: 'timedOut' } }] },
        { state: 'cancelled' },
        { state: 'cancelled' },
        { state: 'done' },
      ]);
      for (const { pid } of cli.primary.calls()) expect(() => process.kill(pid, 0)).toThrow();
    });

    test('errors give the cause and the fix', async ({ sandbox }) => {
      expect(await sandbox.dlg('status', '9')).toMatchObject({
        exitCode: 1,
        stdout: '',
        stderr: expect.stringMatching(/^error: There is no problem #9\.\nCheck the number/),
      });

      const latin1 = await sandbox.dlgWith({ input: Buffer.from('café', 'latin1') }, 'note', '1');
      expect(latin1.stderr).toContain('is not UTF-8 text');

      const huge = await sandbox.dlgWith({ input: 'é'.repeat(1_500_000) }, 'note', '1');
      expect(huge.stderr).toContain('larger than the limit of 2 MiB');
      expect((await sandbox.dlg('review', '1', 'chat', '--file', 'none')).stderr).toContain(
        'none cannot be read',
      );
    });
  });
}

test('flags sit anywhere, text may start with a dash, and bad usage exits 2', async ({
  sandbox,
}) => {
  const cli = await setUpCli(sandbox);
  await cli.anyone('new', 'Queue');
  await cli.anyone('note', '1', '--force', 'is', 'risky');
  await cli.anyone('note', '1', '- one\n- two', '-dir', sandbox.root);
  await cli.anyone('note', '1', '--', '--json');

  const { notes } = JSON.parse(await cli.anyone('-json', 'show', '#1'));
  expect(notes.map(({ body }) => body)).toEqual(['--force is risky', '- one\n- two', '--json']);

  for (const line of [
    'status one',
    'status --jsno',
    'run 1',
    'run 1 a --timeout 90',
    'rule 1 K1',
  ]) {
    expect(await sandbox.dlg(...line.split(' ')), line).toMatchObject({ exitCode: 2, stdout: '' });
  }

  cli.configure({ last_problem_id: 1 });
  expect(await cli.json('status')).toMatchObject({ id: 1 });
  expect(await cli.json('cost')).toBeNull();
});

test('escapes are stripped from text, and kept in JSON and in a piped brief', async ({
  sandbox,
}) => {
  const cli = await setUpCli(sandbox);
  const text = 'red\u001b[31m \u001b]0;title\u0007bell\u009b';
  await cli.person('decide', text, 'Postgres', '--why', text);

  expect(await cli.anyone('problems')).toBe('#1\tapproved\tred bell');
  expect(await cli.anyone('show', '1')).not.toMatch(/[^\P{Cc}\n]/u);
  expect(await cli.anyone('problems', '--json')).not.toMatch(/[^\P{Cc}\n]/u);
  expect(await cli.json('problems')).toMatchObject([{ title: text }]);

  const { brief } = await cli.json('brief', '1');
  const piped = await sandbox.dlg('brief', '1').stdout.toArray();
  expect(Buffer.concat(piped).toString()).toBe(brief);
  expect(brief).toContain('bell\u009b');
});

test('keys are made by the person, expire, and can be revoked', async ({ sandbox, idleServer }) => {
  const cli = await setUpCli(sandbox);
  const withKey = (DLG_KEY: string, ...args: string[]) =>
    sandbox.dlgWith({ env: { DLG_KEY } }, ...args);

  expect((await cli.anyone('keys', 'list')).split('\n')).toHaveLength(1);
  expect((await sandbox.dlg('keys', 'create', 'ci', '--yes')).exitCode).toBe(1);
  expect((await withKey('wrong', 'keys', 'create', 'ci')).exitCode).toBe(1);
  expect((await withKey('wrong', 'keys', 'revoke', 'test')).exitCode).toBe(1);

  const secret = await cli.person('keys', 'create', 'Nightly CI', '--expires', '30d');
  await withKey(secret, 'keys', 'create', 'child');
  const [, nightly, child] = await cli.json('keys', 'list');
  expect(nightly.name).toMatch(/^nightly-ci-/);
  expect(Date.parse(nightly.expiresAt) - Date.parse(nightly.createdAt)).toBeCloseTo(30 * 864e5, -5);
  expect(child.expiresAt).toBe(nightly.expiresAt);

  expect((await withKey(secret, 'open', '--no-browser')).stderr).toContain('No server is running');
  await idleServer.start();
  expect((await sandbox.dlg('open', '--no-browser')).exitCode).toBe(1);
  const address = new URL((await withKey(secret, 'open', '7', '--no-browser')).stdout);
  expect(address.href.split('#')[0]).toBe(`${idleServer.url}/problems/7`);
  idleServer.key = address.hash.replace('#key=', '');
  expect(await idleServer.person.ledger.info.query()).toMatchObject({ signedIn: true });

  expect(await cli.person('keys', 'revoke', 'Nightly CI')).toBe(`revoked ${nightly.name}`);
  expect((await withKey(secret, 'decide', 'Queue', 'Redis', '--why', 'Fast')).exitCode).toBe(1);
});

test('an inherited runner runs only once the person has approved it', async ({ sandbox }) => {
  const cli = await setUpCli(sandbox);
  cli.configure({ runner_confirmed: [] });
  await cli.anyone('new', 'Queue');
  await cli.anyone('analyse', '1');

  expect((await sandbox.dlg('run', '1', 'second')).stderr).toContain('approve-runners');
  for (const env of [{}, { DLG_KEY: 'wrong' }]) {
    expect((await sandbox.dlgWith({ env }, 'run', '1', 'second', '--yes')).exitCode).toBe(1);
  }
  expect(cli.second.calls()).toEqual([]);

  expect(await cli.person('run', '1', 'second', '--yes')).toMatch(/^review \d+ stored/);
});

test('a command that follows a job notices when the server dies', async ({
  sandbox,
  idleServer,
}) => {
  const cli = await setUpCli(sandbox);
  await idleServer.start();
  await cli.anyone('new', 'Queue');
  cli.primary.setRules([{ hang: true }]);

  const following = sandbox.dlg('analyse', '1');
  await expect.poll(() => cli.primary.calls().length).toBe(1);
  await idleServer.kill();
  expect((await following).stderr).toContain('running the job ended unexpectedly');
  expect(await cli.json('jobs')).toMatchObject([{ state: 'interrupted' }]);
});
