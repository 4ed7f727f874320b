import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import which from 'which';
import { bareRemote, cloneOf, EMAIL, exchange, REF, syncAll } from '@/server/testing/clones';
import { tempFolder, tempProject } from '@/server/testing/folders';
import { gitIn } from '@/server/testing/git';
import { testLedger } from '@/server/testing/ledger';
import { git } from '@/server/testing/sending';

const KEYGEN = which.sync('ssh-keygen', { path: '/usr/bin:/bin' });

/** Refuses a push with `words` unless its commit has a line that matches. */
function demand(remote, pattern, words) {
  const script = `read old new ref\ncase "$(git cat-file commit $new)" in ${pattern}) exit 0;; esac\necho "${words}" >&2; exit 1`;
  writeFileSync(path.join(remote, 'hooks', 'pre-receive'), `#!/bin/sh\n${script}\n`, {
    mode: 0o755,
  });
}

test('a host with rules on commits gets advice by cause, and the user’s identity if asked', async () => {
  const remote = bareRemote();
  const a = await cloneOf(remote);
  git(a.project, 'config', 'user.name', 'Ada');
  const create = (title) => a.person.problems.create({ title });
  const refused = (fix) =>
    expect(exchange(a)).rejects.toMatchObject({ cause: { fix: expect.stringMatching(fix) } });
  await create('First');

  demand(
    remote,
    `*"committer Ada <${EMAIL}>"*`,
    "GitLab: Committer's email does not follow the pattern",
  );
  await refused(/who commits.*--as-me/);
  expect((await exchange(a, 'run', { asMe: true })).unpushed).toBe(0);

  await create('Second');
  demand(remote, '*gpgsig*', 'GitLab: Commit must be signed with a GPG key');
  await refused(/commit\.gpgSign/);
  const key = path.join(tempFolder(), 'key');
  execFileSync(KEYGEN, ['-q', '-t', 'ed25519', '-N', '', '-f', key]);
  git(a.project, 'config', 'gpg.format', 'ssh');
  git(a.project, 'config', 'gpg.ssh.program', KEYGEN);
  git(a.project, 'config', 'user.signingKey', key);
  git(a.project, 'config', 'commit.gpgSign', 'true');
  expect((await exchange(a)).unpushed).toBe(0);
  expect(gitIn(remote, 'log', '--format=%ce', REF)).toBe(`${EMAIL}\n${EMAIL}`);

  await create('Third');
  demand(remote, '*JIRA*', 'GitLab: Commit message does not follow the pattern');
  await refused(/commit messages/);

  const other = bareRemote();
  await exchange(a, 'run', { remote: other });
  expect(gitIn(other, 'log', '--format=%ce', REF)).toBe('dlg@ledger.invalid');
});

test('the user’s identity is named before it goes, and does not follow a remote that moves', async () => {
  const a = await cloneOf(bareRemote());
  git(a.project, 'config', 'user.name', 'Ada');
  await a.person.problems.create({ title: 'First' });
  const { notice } = await a.person.sync.run({ asMe: true });
  expect.soft(notice.paragraphs.join()).toContain(`Ada <${EMAIL}>`);
  await exchange(a);

  const other = bareRemote();
  git(a.project, 'remote', 'set-url', 'origin', other);
  await exchange(a);
  expect(gitIn(other, 'log', '--format=%ce', REF)).toBe('dlg@ledger.invalid');
});

test.each([
  ['sha256', 'sha1'],
  ['sha1', 'sha256'],
])('a %s project shares through a %s remote', async (own, theirs) => {
  const remote = tempFolder();
  gitIn(remote, 'init', '--quiet', '--bare', `--object-format=${theirs}`);
  function clone() {
    const project = tempProject({});
    git(project, 'init', '--quiet', `--object-format=${own}`);
    git(project, 'config', 'user.email', EMAIL);
    git(project, 'remote', 'add', 'origin', remote);
    return testLedger({}, project);
  }
  const [a, b] = [await clone(), await clone()];

  await a.person.problems.create({ title: 'There' });
  await syncAll(a, b);
  await b.person.problems.create({ title: 'And back' });
  await syncAll(b, a);

  expect((await a.person.problems.get({ problemId: 2 })).title).toBe('And back');
});
