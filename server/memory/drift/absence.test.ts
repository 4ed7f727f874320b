import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { tempFolder, writeFiles } from '@/server/testing/folders';
import { BUILT_POOL, builtDecision, POOL, WATCH } from '@/server/testing/governed';
import { git } from '@/server/testing/sending';
import { checkDrift } from './check';

const LONG_AGO = {
  GIT_COMMITTER_DATE: '2020-01-01T00:00:00Z',
  GIT_COMMITTER_NAME: 'Test',
  GIT_COMMITTER_EMAIL: 'test@example.invalid',
  GIT_AUTHOR_NAME: 'Test',
  GIT_AUTHOR_EMAIL: 'test@example.invalid',
};

const lostAfter = async ({ project, person }, files = {}) => {
  writeFiles(project.root, files);
  return (await person.drift.check()).drifted.flatMap(({ work }) => work);
};

test('work in a block comment has gone, but not work between two globs', async () => {
  const ledger = await builtDecision({ 'src/note.js': '/*\nCall watchSlot(slot) once.\n*/\n' });
  const after = (text) => lostAfter(ledger, { 'src/pool.js': POOL + text });

  expect(await after(`/*\n${WATCH}*/\n`)).toHaveLength(1);
  expect(await after(`const a = 1; /* off\n${WATCH.trim()} */\n`)).toHaveLength(1);
  expect(await after(`glob(' /*'); // or /*\n${WATCH}glob('*/');\n`)).toEqual([]);
});

test.each([
  ['src/page.html', '<button type="submit">Pay now</button>\n', '<!--\n', '-->\n'],
  ['src/Page.vue', '<PayButton :order="order" />\n', '<!-- off\n', '-->\n'],
  ['src/pool.py', 'watch_slot(slot, logger)\n', '"""\n', '"""\n'],
  ['src/pool.py', 'watch_slot(slot, logger)\n', "def run():\n  '''off\n", "'''\n"],
])('work that is commented out in %s has gone', async (file, work, open, close) => {
  const ledger = await builtDecision({ 'src/pool.js': POOL, [file]: work });
  expect(await lostAfter(ledger, { [file]: open + close + work + open + close })).toEqual([]);
  expect(await lostAfter(ledger, { [file]: open + work + close })).toHaveLength(1);
});

test('work in a Python string that is used is still there', async () => {
  const work = 'SELECT count(*) FROM slots WHERE held = 1\n';
  const ledger = await builtDecision({ 'src/pool.js': POOL, 'src/pool.py': work });

  for (const open of ['HELD = """', 'run(\n  """', 'return f"""', 'SQL = {"held": """']) {
    expect(await lostAfter(ledger, { 'src/pool.py': `${open}\n${work}"""\n` })).toEqual([]);
  }
});

test('a shallow clone of an older branch has not drifted, and one that cannot tell says so', async () => {
  const { project, store, commit } = await builtDecision();
  const checkClone = (branch) => {
    const tree = path.join(tempFolder(), 'clone');
    git(project, 'clone', '--depth=1', `--branch=${branch}`, `file://${project.root}`, tree);
    return checkDrift({ project: { ...project, root: tree, tree }, store });
  };

  git(project, 'branch', 'later');
  git(project, 'checkout', '-b', 'older', 'HEAD~');
  execFileSync('git', ['commit', '--allow-empty', '-m', 'Long ago'], {
    cwd: project.root,
    env: { ...process.env, ...LONG_AGO },
  });
  expect(await checkClone('older')).toMatchObject({ drifted: [], elsewhere: [{ problemId: 2 }] });

  git(project, 'checkout', 'later');
  commit({ 'src/pool.js': POOL });
  expect(await checkClone('later')).toMatchObject({
    drifted: [{ problemId: 2 }],
    lacksHistory: true,
  });
});

test('work moves only within one kind of file, for check and why alike', async () => {
  const ledger = await builtDecision();
  const { person, project, commit } = ledger;
  const total = async (place) => (await person.code.why({ place })).total;

  const backedUp = { 'src/pool.js': POOL, 'src/pool.js.bak': BUILT_POOL };
  expect(await lostAfter(ledger, backedUp)).toHaveLength(1);
  expect(await total('src/pool.js.bak')).toBe(0);
  commit({ 'CHANGELOG.md': WATCH });
  expect(await total('CHANGELOG.md')).toBe(0);

  git(project, 'reset', '--hard', 'HEAD~');
  git(project, 'mv', 'src/pool.js', 'src/pool.ts');
  expect(await lostAfter(ledger)).toEqual([]);
  git(project, 'mv', 'src/pool.ts', 'src/pool.js.old');
  expect(await lostAfter(ledger)).toMatchObject([{ fileIsGone: true }]);
});

test('a branch that never had the work has not drifted, and one that lost it has', async () => {
  const ledger = await builtDecision();
  const { person, project, store, commit } = ledger;
  const never = { drifted: [], elsewhere: [{ problemId: 2 }] };

  git(project, 'checkout', '-b', 'older', 'HEAD~');
  expect(await person.drift.check()).toMatchObject(never);
  git(project, 'checkout', '-');
  git(project, 'branch', 'kept');
  commit({ 'src/pool.js': POOL });
  expect(await lostAfter(ledger)).toHaveLength(1);

  git(project, 'branch', '-D', 'kept');
  git(project, 'reset', '--hard', 'older');
  expect(await lostAfter(ledger)).toHaveLength(1);

  const tree = path.join(tempFolder(), 'linked');
  git(project, 'worktree', 'add', tree);
  writeFiles(project.root, { 'src/pool.js': BUILT_POOL });
  expect(await checkDrift({ project: { ...project, tree }, store })).toMatchObject(never);
});

test('losing all the work in one program file is drift, but not in its settings', async () => {
  const ledger = await builtDecision({
    'src/main.js': 'watchSlot(first, log);\n',
    'package.json': '{\n"version": "1.0.0"\n}\n',
  });
  expect(await lostAfter(ledger, { 'package.json': '{}' })).toEqual([]);
  expect(await lostAfter(ledger, { 'src/main.js': '' })).toContainEqual(
    expect.objectContaining({ path: 'src/main.js' }),
  );
  rmSync(path.join(ledger.project.root, 'src/main.js'));
  expect(await lostAfter(ledger, { 'src/start.js': 'watchSlot(first, log);\n' })).toEqual([]);
});

test('a loss is told without a count if it is whole, with its gaps marked, and by why', async () => {
  const ledger = await builtDecision({
    'src/pool.js': `${POOL}first(one);\n\nsecond(two);\nthird(three);\n`,
  });
  const absence = async () => (await ledger.person.code.why({ place: 'src' })).decisions[0].absence;
  expect(await absence()).toBeNull();

  expect(await lostAfter(ledger, { 'src/pool.js': POOL })).toMatchObject([
    {
      detail: 'the lines that it built are gone or rewritten',
      sample: 'first(one);\n…\nsecond(two);\nthird(three);',
    },
  ]);
  expect(await absence()).toContain('Its work in src/pool.js has gone');
});
