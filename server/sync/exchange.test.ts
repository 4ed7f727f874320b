import { existsSync, readFileSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { hostname, tmpdir } from 'node:os';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { journalLines } from '@/server/config/journal';
import { bareRemote, checkoutOf, cloneOf, contentsOf, EMAIL } from '@/server/testing/clones';
import { exchange, REF, syncAll } from '@/server/testing/clones';
import { tempFolder, writeFiles } from '@/server/testing/folders';
import { gitIn } from '@/server/testing/git';
import { scriptedTeam, testLedger } from '@/server/testing/ledger';
import { sampleAnalysis } from '@/server/testing/samples';
import { git } from '@/server/testing/sending';
import { queryFile } from '@/server/testing/tables';

const TOKEN = `ghp_${'a1B2'.repeat(9)}`;

const idsIn = ({ project }) => queryFile(project.ledgerFile, 'SELECT id FROM Event ORDER BY id');
const create = ({ person }, title) => person.problems.create({ title });
const note = ({ person }, body) => person.problems.addNote({ problemId: 1, body });
const cacheOf = ({ project }) => path.join(project.trustFolder, 'sync', 'cache.git');

/** Two clones that share one problem. */
async function pair(settings = {}) {
  const remote = bareRemote();
  const [a, b] = [await cloneOf(remote, settings), await cloneOf(remote)];
  await create(a, 'Shared');
  await syncAll(a, b);
  return { remote, a, b };
}

function filesIn(folder) {
  return readdirSync(folder, { recursive: true })
    .map((name) => path.join(folder, name))
    .filter((file) => statSync(file).isFile())
    .map((file) => [file, readFileSync(file, 'base64')]);
}

function hook(repository, name, script) {
  writeFileSync(path.join(repository, 'hooks', name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
}

test('a first push waits for consent, and touches nothing of the project', async () => {
  const remote = bareRemote();
  const a = await cloneOf(remote);
  const dotGit = path.join(a.project.root, '.git');
  for (const name of ['pre-push', 'reference-transaction']) hook(dotGit, name, 'exit 1');
  await create(a, 'First');
  await a.person.logs.create({ slug: 'work', scope: 'All', process: { cwd: a.project.root } });
  const before = filesIn(dotGit);
  expect((await a.person.sync.unpushed()).subjects).toBe('1 problem and 1 work log');

  const { notice, sent } = await a.person.sync.push({ confirm: '0'.repeat(64) });
  expect(sent).toBe(0);
  expect(notice.paragraphs.join()).toMatch(/1 problem and 1 work log.*Anyone who can read/);
  expect(gitIn(remote, 'for-each-ref')).toBe('');

  expect(await a.person.sync.push({ confirm: notice.digest })).toMatchObject({ unpushed: 0 });
  expect(gitIn(remote, 'for-each-ref', '--format=%(refname)')).toBe(REF);
  expect(filesIn(dotGit)).toEqual(before);
  for (const local of [hostname(), `${tmpdir()}/`]) expect(contentsOf(remote)).not.toContain(local);
  expect((await journalLines(a.project.trustFolder)).at(-1)).toContain('ledger:push');

  await note(a, 'Later');
  expect(await a.person.sync.status()).toMatchObject({
    unpushed: 1,
    remote: 'origin',
    name: EMAIL,
  });
  expect(await a.person.sync.unpushed()).toEqual({
    subjects: '1 problem',
    problems: [{ id: 1, title: 'First', events: 1 }],
  });
  expect(await a.person.sync.push()).toMatchObject({ sent: 1, notice: null });
  expect(gitIn(remote, 'diff', '--name-status', `${REF}~`, REF, '--', 'events')).toBe(
    'A\tevents/000000/00000002.jsonl',
  );
});

test('a fresh clone gets the same numbers and shares nothing; a colleague stays apart', async () => {
  const { remote, a } = await pair();
  await create(a, 'Second');
  await exchange(a);
  const tip = gitIn(remote, 'rev-parse', REF);

  const fresh = await cloneOf(remote);
  expect(await fresh.person.sync.run()).toMatchObject({ received: 2, sent: 0, notice: null });
  expect(await fresh.person.problems.list()).toEqual(await a.person.problems.list());
  expect(gitIn(remote, 'rev-parse', REF)).toBe(tip);

  const colleague = await testLedger({}, checkoutOf(remote, 'Bo Ng <bo@example.com>'));
  expect(await colleague.person.sync.run()).toMatchObject({
    received: 0,
    warnings: [expect.stringMatching(/but it has: ada@example.com.*--name NAME/)],
  });
  await create(colleague, 'Theirs');
  expect((await exchange(colleague)).ref).toMatch(/^refs\/dlg\/bo-ng-bo-example-com-\w{8}$/);
  expect((await exchange(a)).received).toBe(0);
});

test('racing pushers lose nothing, and a push takes nothing in', async () => {
  const remote = bareRemote();
  const clones = await Promise.all([1, 2, 3, 4].map(() => cloneOf(remote)));

  await Promise.all(
    clones.map(async (clone, index) => {
      for (const round of [1, 2]) {
        await create(clone, `Problem ${round} of ${index}`);
        expect(await exchange(clone, 'push')).toMatchObject({ sent: 1, received: 0 });
      }
    }),
  );
  expect(await clones[0].person.sync.push()).toMatchObject({ waiting: 6, sent: 0 });

  await syncAll(...clones);
  expect(idsIn(clones[0])).toHaveLength(8);
  for (const clone of clones) expect(idsIn(clone)).toEqual(idsIn(clones[0]));
  expect(gitIn(remote, 'grep', '-h', '^{"event"', REF).split('\n')).toHaveLength(8);
});

describe('recovers from', () => {
  test('a remote that was rewound, emptied or swapped', async () => {
    const { remote, a, b } = await pair();
    await note(a, 'Dropped by the rewind');
    await syncAll(a, b);

    gitIn(remote, 'update-ref', REF, `${REF}~`);
    expect(await exchange(a)).toMatchObject({
      sent: 1,
      warnings: [expect.stringContaining('another history')],
    });

    gitIn(remote, 'update-ref', '-d', REF);
    expect((await a.person.sync.run()).notice.reason).toBe('firstPush');
    expect((await exchange(a)).sent).toBe(2);

    const other = bareRemote();
    git(a.project, 'remote', 'set-url', 'origin', other);
    expect((await a.person.sync.run()).notice.paragraphs[0]).toContain(other);
    expect(gitIn(other, 'for-each-ref')).toBe('');
  });

  test('a crash after the push, with a lock left in the cache', async () => {
    const { remote, a } = await pair();
    const position = await a.store.read((db) => db.syncPosition.findFirst());
    await note(a, 'Pushed, but not noted');
    await exchange(a);

    await a.store.writeLocal((db) => db.syncPosition.update({ where: { id: 1 }, data: position }));
    writeFiles(cacheOf(a), { 'refs/fetched.lock': '', 'refs/outgoing.lock': '' });
    rmSync(path.join(cacheOf(a), 'left-in-order'));

    await note(a, 'Next');
    expect(await exchange(a)).toMatchObject({ sent: 1, unpushed: 0 });
    expect(gitIn(remote, 'grep', '-h', '^{"event"', REF).split('\n')).toHaveLength(3);
  });

  test('a push that the remote declines', async () => {
    const { remote, a } = await pair();
    await note(a, 'Kept here');
    hook(remote, 'pre-receive', 'exit 1');

    await expect(exchange(a)).rejects.toMatchObject({
      cause: { code: 'unavailable', fix: expect.stringContaining('write under refs/dlg/') },
    });

    hook(remote, 'pre-receive', 'exit 0');
    expect((await exchange(a)).sent).toBe(1);
  });

  test('a bad batch, which is refused whole', async () => {
    const { remote, a, b } = await pair();
    await note(a, 'Sound');
    await note(a, 'Altered');
    await exchange(a);

    const work = tempFolder();
    const file = path.join(work, 'events/000000/00000002.jsonl');
    gitIn(work, 'init', '--quiet');
    gitIn(work, 'pull', '--quiet', remote, REF);
    writeFileSync(file, readFileSync(file, 'utf8').replace('Altered', 'Forged'));
    git({ root: work }, 'commit', '--all', '-m', 'Edit');
    gitIn(work, 'push', '--quiet', remote, `HEAD:${REF}`);

    const before = idsIn(b);
    await expect(exchange(b)).rejects.toMatchObject({
      message: expect.stringMatching(/Line 4 of events\S+ is not valid: the text "body"/),
      cause: { fix: expect.stringContaining('push --replace --discard') },
    });
    await expect(exchange(b, 'push')).rejects.toThrow('Line 4');
    expect(idsIn(b)).toEqual(before);

    await exchange(a, 'replace', { discard: true });
    expect((await exchange(b)).received).toBe(2);
  });
});

describe('the remote', () => {
  test('is named once, reached with the project’s settings, and never read as an option', async () => {
    const [origin, own] = [bareRemote(), bareRemote()];
    const a = await cloneOf(origin);
    await create(a, 'Private');

    // In place of ssh: it runs what it is given here.
    const ssh = path.join(
      tempFolder({ ssh: 'for last; do :; done; eval "git ${last#git-}"' }),
      'ssh',
    );
    git(a.project, 'config', 'core.sshCommand', `sh ${ssh}`);
    git(a.project, 'config', 'ssh.variant', 'simple');
    git(a.project, 'config', `url.ssh://git@stand-in.invalid${own}.insteadOf`, 'mine:');

    await exchange(a, 'push', { remote: 'mine:' });
    await note(a, 'More');
    expect(await a.person.sync.push()).toMatchObject({
      sent: 1,
      address: `ssh://git@stand-in.invalid${own}`,
    });
    expect(contentsOf(origin)).toBe('');

    for (const choice of [{ remote: '--upload-pack=x' }, { name: '../heads/main' }]) {
      await expect(a.person.sync.run(choice)).rejects.toMatchObject({ code: 'BAD_REQUEST' });
    }
    await expect(a.person.sync.run({ remote: 'orign' })).rejects.toThrow('no git remote called');
    await expect(a.person.sync.run({ remote: `${own}/absent` })).rejects.toThrow('could not reach');
    expect((await a.person.sync.status()).remote).toBe('mine:');
  });

  test('is remembered without its credentials', async () => {
    const own = bareRemote();
    const a = await cloneOf(bareRemote());
    const remote = 'https://ada:hunter2@stand-in.invalid/ledger';
    git(a.project, 'config', `url.${own}.insteadOf`, remote);
    await create(a, 'Private');

    expect((await exchange(a, 'push', { remote })).sent).toBe(1);
    const kept = filesIn(a.project.trustFolder).map(([, bytes]) => atob(bytes));
    expect(kept.join()).toContain('https://stand-in.invalid/ledger');
    expect(kept.join()).not.toContain('hunter2');
  });

  test('does not mix the ledgers of two projects', async () => {
    const remote = bareRemote();
    const [shop, blog] = [await cloneOf(remote), await cloneOf(remote)];
    git(shop.project, 'commit', '--allow-empty', '-m', 'Shop');
    git(blog.project, 'commit', '--allow-empty', '-m', 'Blog');
    await create(shop, 'Of the shop');
    await exchange(shop);

    await expect(exchange(blog)).rejects.toThrow('another git history');
    expect((await exchange(blog, 'run', { name: EMAIL })).received).toBe(1);
  });
});

test('a secret stops a later push; once pushed and redacted, it goes and does not come back', async () => {
  const { remote, a, b } = await pair();
  await note(a, `Try ${TOKEN} for now`);

  const stopped = await a.person.sync.run();
  expect(stopped).toMatchObject({
    sent: 0,
    notice: {
      reason: 'secrets',
      secrets: [{ description: expect.stringContaining('problem #1: a GitHub token') }],
    },
  });
  expect(JSON.stringify(stopped)).not.toContain(TOKEN);
  await syncAll(a, b);

  await a.person.redactions.redact({ what: { text: TOKEN } });
  expect((await exchange(a)).toDo).toEqual([expect.stringContaining('push --replace')]);
  await note(b, 'Only on the remote');
  await exchange(b, 'push');
  await expect(exchange(a, 'replace')).rejects.toThrow('1 event that this ledger lacks');

  await exchange(a);
  expect(await exchange(a, 'replace')).toMatchObject({ toDo: [], unpushed: 0 });
  await note(b, 'From the clone that still has it');
  expect(await exchange(b)).toMatchObject({ sent: 1, pendingRedactions: 1 });
  expect(existsSync(cacheOf(b))).toBe(false);

  await syncAll(a, b);
  gitIn(remote, 'gc', '--quiet', '--prune=now');
  for (const repository of [remote, cacheOf(a), cacheOf(b)]) {
    expect(contentsOf(repository)).toContain('Try [redacted] for now');
    expect(contentsOf(repository)).not.toContain(TOKEN);
  }
});

test('a running job travels only once it has ended, and starts nothing there', async () => {
  const gate = path.join(tempFolder(), 'go');
  const { primary, settings } = scriptedTeam([{ answer: sampleAnalysis(), waitForFile: gate }]);
  const { a, b } = await pair(settings);

  const job = await a.person.primary.analyse({ problemId: 1 });
  await create(a, 'Unrelated');
  expect(await exchange(a)).toMatchObject({
    sent: 1,
    warnings: [expect.stringContaining('Held back')],
  });
  expect(await exchange(b)).toMatchObject({ received: 1, sent: 0, warnings: [] });

  writeFileSync(gate, '');
  await a.person.jobs.wait(job);
  await syncAll(a, b);
  expect(await b.person.problems.get({ problemId: 1 })).toMatchObject({
    analysis: { round: 1 },
    lastJob: { state: 'done' },
  });
  expect(idsIn(b)).toEqual(idsIn(a));
  expect(primary.prompts()).toHaveLength(1);
});

test('a ledger that has forgotten its remote is not sent to origin unasked', async () => {
  const [origin, own] = [bareRemote(), bareRemote()];
  const a = await cloneOf(origin);
  await create(a, 'Private');
  const { notice } = await a.person.sync.push({ remote: own });
  await a.person.sync.push({ remote: own, confirm: notice.digest });
  rmSync(path.join(a.project.trustFolder, 'sync'), { recursive: true });

  await expect(a.person.sync.push()).rejects.toThrow('with which remote');
  expect(await a.person.sync.push({ remote: own })).toMatchObject({ unpushed: 0 });
  expect(gitIn(origin, 'for-each-ref')).toBe('');
});
