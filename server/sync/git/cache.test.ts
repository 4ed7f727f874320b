import { afterEach, expect, test, vi } from 'vitest';
import { tempFolder, tempProject } from '@/server/testing/folders';
import { withCache } from './cache';
import { readCheckout } from './checkout';
import { askGit, runGit } from './run';

afterEach(() => void vi.unstubAllEnvs());

test('a repository of another owner is refused in git’s words', async () => {
  const cwd = tempFolder();
  await askGit({ cwd }, 'init');
  vi.stubEnv('GIT_CONFIG_NOSYSTEM', '1');
  vi.stubEnv('GIT_TEST_ASSUME_DIFFERENT_OWNER', '1');
  await expect(readCheckout(cwd)).rejects.toThrow('safe.directory');
});

test('the user’s push options are not sent to a remote that takes none', async () => {
  const home = tempFolder({ config: '[push]\npushOption = ci.skip\n' });
  vi.stubEnv('GIT_CONFIG_GLOBAL', `${home}/config`);
  const [project, remote] = [tempProject(), tempFolder()];
  await askGit({ cwd: remote }, 'init', '--bare');

  const pushed = await withCache(project, await readCheckout(project.root), async (cache) => {
    const blob = await askGit(cache, 'hash-object', '-w', '--stdin');
    return runGit(cache, ['push', remote, `${blob}:refs/dlg/a`]);
  });
  expect(pushed).toMatchObject({ ok: true });
});
