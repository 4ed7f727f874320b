import { mkdirSync } from 'node:fs';
import path from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { tempFolder } from '@/server/testing/folders';
import { findProject } from './locate';
import { projectAt } from './project';

const LEDGER = '.decision-ledger/.gitignore';

test('finds the nearest ledger from a subfolder', async () => {
  const root = tempFolder({ [LEDGER]: '*', [`api/${LEDGER}`]: '*', 'api/src/a': '', 'web/a': '' });

  expect((await findProject(path.join(root, 'web')))?.root).toBe(root);
  expect((await findProject(path.join(root, 'api/src')))?.root).toBe(path.join(root, 'api'));
});

test('knows a project by its backups after its ledger folder is gone', async () => {
  const root = tempFolder({ 'src/a': '' });
  expect(await findProject(path.join(root, 'src'))).toBeNull();

  mkdirSync(path.join(projectAt(root).trustFolder, 'backups'), { recursive: true });

  expect((await findProject(path.join(root, 'src')))?.root).toBe(root);
});

test("finds the main worktree's ledger from a linked one", async () => {
  const root = tempFolder({ [LEDGER]: '*', [`api/${LEDGER}`]: '*', 'api/a': '', 'web/a': '' });
  const linked = path.join(tempFolder(), 'feature');
  const git = execa({ cwd: root });
  await git`git init`;
  await git`git add .`;
  await git`git -c user.name=test -c user.email=test@example.com commit -m start`;
  await git`git worktree add ${linked}`;

  expect((await findProject(path.join(linked, 'web')))?.root).toBe(root);
  expect((await findProject(path.join(linked, 'api')))?.root).toBe(path.join(root, 'api'));
});

test('says so when the folder does not exist', async () => {
  await expect(findProject(path.join(tempFolder(), 'typo'))).rejects.toThrow('is not a folder');
});
