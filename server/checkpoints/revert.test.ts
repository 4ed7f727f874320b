import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  actionsOf,
  backwards,
  commitAll,
  photograph,
  revert,
  run,
} from '@/server/testing/checkpoints';
import { tempFolder, tempProject, writeFiles } from '@/server/testing/folders';
import { gitIn } from '@/server/testing/git';
import { applyMerge } from './apply-merge';
import { checkpointLimits } from './limits';
import { planMerge } from './plan-merge';

function workspace(files = {}) {
  const project = tempProject(files);
  const at = (file) => path.join(project.root, file);
  return {
    project,
    root: project.root,
    at,
    write: (more) => writeFiles(project.root, more),
    read: (file) => fs.readFileSync(at(file), 'utf8'),
    remove: (file) => fs.rmSync(at(file), { recursive: true }),
  };
}

/** Reverts `work`, undoes that, and undoes the undoing, expecting exact trees each time. */
async function expectRoundTrip(project, work, workdir = project.root) {
  const original = photograph(project.root);
  const pair = await run(project, work, workdir);
  const built = photograph(project.root);

  const reverted = await revert(project, pair);
  expect(reverted.failed).toEqual([]);
  expect(photograph(project.root)).toEqual(original);

  const undone = await revert(project, reverted.undo);
  expect(photograph(project.root)).toEqual(built);

  await revert(project, undone.undo);
  expect(photograph(project.root)).toEqual(original);
}

describe('restores exact bytes and modes, and can be undone', () => {
  test('in a dirty tree with untracked files, staged changes and a stash', async () => {
    const { project, root, write, remove } = workspace({ 'a.txt': 'committed', 'b.txt': 'b' });
    commitAll(root);
    write({ 'b.txt': 'stashed' });
    gitIn(root, 'stash');
    write({ 'a.txt': 'staged' });
    gitIn(root, 'add', 'a.txt');
    gitIn(root, 'config', 'status.showUntrackedFiles', 'no');
    write({ 'a.txt': 'working', 'notes.md': 'mine', 'drafts/one.md': 'mine too' });

    await expectRoundTrip(project, () => {
      write({ 'a.txt': 'agent', 'new/deep/c.txt': 'c' });
      remove('drafts');
    });
    expect(gitIn(root, 'show', ':a.txt')).toBe('staged');
  });

  test('with CRLF under text=auto, binary content and private modes', async () => {
    const { project, root, at, write, remove } = workspace({
      '.gitattributes': '* text=auto\n',
      'crlf.txt': '\uFEFFone\r\ntwo\r\n',
      'image.bin': Buffer.from([0, 255, 254, 13, 10]),
      'private/key': 'secret',
      'run.sh': 'echo',
    });
    fs.chmodSync(at('private/key'), 0o600);
    fs.chmodSync(at('private'), 0o710);
    fs.mkdirSync(at('empty'));
    commitAll(root);

    await expectRoundTrip(project, () => {
      write({ 'crlf.txt': 'one\n', 'image.bin': '', 'locked/file': 'x' });
      fs.chmodSync(at('run.sh'), 0o755);
      fs.chmodSync(at('locked'), 0o555);
      remove('private');
      remove('empty');
    });
  });

  test('inside nested repositories, with and without a commit', async () => {
    const { project, root, at, write } = workspace({ 'lib/a': 'a', 'fresh/b': 'b' });
    commitAll(at('lib'));
    commitAll(root);
    gitIn(at('fresh'), 'init');

    await expectRoundTrip(project, () => write({ 'lib/a': '1', 'fresh/b': '2', 'lib/c': '3' }));
  });

  test('in a subfolder of a repository', async () => {
    const { project, root, at, write } = workspace({ 'app/a': 'a', 'other/b': 'b' });
    commitAll(root);

    await expectRoundTrip(project, () => write({ 'app/a': '1', 'app/c': '2' }), at('app'));
  });

  test('with Unicode and odd names', async () => {
    const names = ['caf\u00e9', '日本語/🙂.md', 'a\nb', ' x ', '-rf', '...', '__proto__', 'nul'];
    names.push('back\\slash', '"q"', '[a]*?/#!', 'constructor/toString', 'n'.repeat(255));
    const { project, write, remove } = workspace(Object.fromEntries(names.map((n) => [n, n])));

    await expectRoundTrip(project, () => {
      write(Object.fromEntries(names.map((name) => [name, 'changed'])));
      remove('日本語');
      write({ 'ñew/\t': 'x' });
    });
  });

  test('when files, folders and symlinks take each other’s places', async () => {
    const outside = tempFolder({ inner: 'outside' });
    const untouched = photograph(outside);
    const { project, at, write, remove } = workspace({
      a: 'a',
      b: 'b',
      'c/x': 'x',
      'd/inner': 'i',
    });
    fs.symlinkSync('nowhere', at('e'));

    await expectRoundTrip(project, () => {
      ['a', 'b', 'c', 'd', 'e'].forEach(remove);
      write({ 'a/deep/x': 'now a folder', c: 'now a file', e: 'now a file' });
      fs.symlinkSync(path.join(outside, 'inner'), at('b'));
      fs.symlinkSync(outside, at('d'));
    });
    expect(photograph(outside)).toEqual(untouched);
  });

  test('between any two trees', async () => {
    const file = fc.array(fc.constantFrom('a', 'b', 'a.b'), { minLength: 1, maxLength: 3 });
    const kind = fc.constantFrom('one', 'two', 'executable', 'link', 'folder');
    const tree = fc.array(fc.tuple(file, kind), { maxLength: 7 });

    function plant(root, leaves) {
      for (const name of fs.readdirSync(root))
        fs.rmSync(path.join(root, name), { recursive: true });
      const planted = [];
      for (const [names, kind] of leaves) {
        const at = path.join(root, ...names);
        if (planted.some((p) => `${at}/`.startsWith(`${p}/`) || p.startsWith(`${at}/`))) continue;
        planted.push(at);
        fs.mkdirSync(kind === 'folder' ? at : path.dirname(at), { recursive: true });
        if (kind === 'link') fs.symlinkSync('.', at);
        else if (kind !== 'folder') {
          fs.writeFileSync(at, kind, { mode: kind === 'executable' ? 0o755 : 0o644 });
        }
      }
    }

    const property = fc.asyncProperty(tree, tree, async (first, second) => {
      const project = tempProject();
      plant(project.root, first);
      await expectRoundTrip(project, () => plant(project.root, second));
    });
    await fc.assert(property, { seed: 11, numRuns: 25 });
  });
});

describe('leaves alone', () => {
  test('what the person wrote after the run, and what another run did', async () => {
    const { project, write, read, at } = workspace({ a: 'a', b: 'b' });
    const first = await run(project, () => write({ a: 'first', 'new/made': 'x' }));
    await run(project, () => write({ b: 'second' }));
    write({ 'notes.md': 'mine', 'new/mine': 'mine' });

    expect(await actionsOf(project, first)).toEqual({
      a: 'restore',
      new: 'unprotected',
      'new/made': 'remove',
    });
    await revert(project, first);
    expect(['a', 'b', 'notes.md'].map(read)).toEqual(['a', 'second', 'mine']);
    expect(fs.readdirSync(at('new'))).toEqual(['mine']);
  });

  test('ignored files, even when the run removes or adds a rule', async () => {
    const { project, write, read, at } = workspace({
      '.gitignore': 'data/\n.env\n*.log\n',
      'data/big': 'precious',
      '.env': 'old',
      'same.log': 'same',
      'src/a': 'a',
    });
    const pair = await run(project, () => {
      write({ '.gitignore': 'src/\n', '.env': 'newer', 'src/a': 'hidden', 'src/b': 'b' });
    });

    expect(await actionsOf(project, pair)).toEqual({
      '.env': 'unprotected',
      '.gitignore': 'restore',
      data: 'unprotected',
      'src/a': 'restore',
      'src/b': 'unprotected',
    });
    await revert(project, pair);
    expect(['data/big', '.env', 'src/a'].map(read)).toEqual(['precious', 'newer', 'a']);
    expect(fs.existsSync(at('src/b'))).toBe(true);
  });

  test('a file that was oversized on either side', async () => {
    const { project, at, write, read } = workspace({ shrinks: '', grows: 'small' });
    fs.truncateSync(at('shrinks'), checkpointLimits.fileBytes + 1);
    const pair = await run(project, () => {
      write({ shrinks: 'small' });
      fs.truncateSync(at('grows'), checkpointLimits.fileBytes + 1);
    });

    expect(await actionsOf(project, pair)).toEqual({
      grows: 'unprotected',
      shrinks: 'unprotected',
    });
    expect((await revert(project, pair)).reverted).toEqual([]);
    expect(read('shrinks')).toBe('small');
  });

  test('the ledger’s folder', async () => {
    const { project, write } = workspace({ '.decision-ledger/ledger.sqlite': 'old' });
    const pair = await run(project, () => write({ '.decision-ledger/ledger.sqlite': 'new' }));
    expect(await actionsOf(project, pair)).toEqual({});
  });
});

test('says that HEAD has moved, and leaves the repository alone', async () => {
  const { project, root, at, write, read } = workspace({ a: 'a' });
  commitAll(root);
  const pair = await run(project, () => {
    write({ a: 'agent' });
    gitIn(root, 'commit', '--all', '--message=Agent');
  });
  const repository = photograph(at('.git'));
  expect(await planMerge(project, backwards(pair))).toMatchObject({ headMoved: true });

  const { undo } = await revert(project, pair);
  expect(read('a')).toBe('a');
  await revert(project, undo);
  expect(read('a')).toBe('agent');
  expect(photograph(at('.git'))).toEqual(repository);
});

describe('writes nothing by default', () => {
  test('when a file was changed afterwards, and keeps it when told to go on', async () => {
    const { project, root, write, remove, read } = workspace({ a: 'a', b: 'b', c: 'c', d: 'd' });
    const pair = await run(project, () => write({ a: '1', b: '2', c: '3', d: '4', e: '5' }));
    write({ a: 'mine', b: 'b', e: 'mine' });
    remove('c');
    const edited = photograph(root);

    expect(await actionsOf(project, pair)).toEqual({
      a: 'conflict',
      b: 'alreadyAsBefore',
      c: 'conflict',
      d: 'restore',
      e: 'conflict',
    });
    await expect(revert(project, pair)).rejects.toThrow('a conflict in "a" and 2 more');
    expect(photograph(root)).toEqual(edited);

    const result = await revert(project, pair, true);
    expect(result).toMatchObject({ reverted: ['d'], conflicts: ['a', 'c', 'e'], failed: [] });
    expect(fs.readdirSync(root).map(read)).toEqual(['mine', 'b', 'd', 'mine']);

    await revert(project, result.undo);
    expect(photograph(root)).toEqual(edited);
  });

  test('when the plan is no longer the one that was shown', async () => {
    const { project, write, read } = workspace({ a: 'a', b: 'b' });
    const move = backwards(await run(project, () => write({ a: '1', b: '2' })));
    const { digest } = await planMerge(project, move);
    write({ b: '3' });

    const attempt = applyMerge(project, move, { digest, goOn: true });
    await expect(attempt).rejects.toMatchObject({ code: 'stale' });
    expect(['a', 'b'].map(read)).toEqual(['1', '3']);
  });
});

describe('sees a conflict', () => {
  test('when a parent folder now links to outside, even to identical files', async () => {
    const { project, at, write, remove } = workspace({ 'src/edited': 'a', 'src/deleted': 'b' });
    const pair = await run(project, () => {
      write({ 'src/edited': 'agent', 'src/added': 'agent' });
      remove('src/deleted');
    });
    const outside = tempFolder({ edited: 'agent', added: 'agent' });
    const untouched = photograph(outside);
    remove('src');
    fs.symlinkSync(outside, at('src'));

    const result = await revert(project, pair, true);
    expect(result.conflicts).toEqual(['src/added', 'src/deleted', 'src/edited']);
    expect(photograph(outside)).toEqual(untouched);
  });

  test('when the person put a folder or a symlink there, or filled the run’s folder', async () => {
    const { project, root, at, write, remove } = workspace({ a: 'a', b: 'b', c: 'c' });
    const pair = await run(project, () => {
      remove('c');
      write({ a: '1', b: '2', 'c/x': 'x' });
    });
    ['a', 'b', 'c/x'].forEach(remove);
    write({ 'a/mine': 'mine', 'c/mine': 'mine', target: '2' });
    fs.symlinkSync('target', at('b'));
    const edited = photograph(root);

    expect((await revert(project, pair, true)).conflicts).toEqual(['a', 'b', 'c']);
    expect(photograph(root)).toEqual(edited);
  });
});
