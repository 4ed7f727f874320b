import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { projectAt } from '@/server/config/project';
import { actionsOf, commitAll, photograph, revert, run } from '@/server/testing/checkpoints';
import { tempFolder, tempProject, writeFiles } from '@/server/testing/folders';
import { gitIn } from '@/server/testing/git';
import { captureResult, takeCheckpoint } from './capture';
import { changedSince, fingerprintTree } from './fingerprint';
import { checkpointLimits } from './limits';
import { pruneCheckpoints } from './prune';
import { storeOf } from './storage/layout';
import { loadManifest } from './storage/manifests';
import { surveyProtection } from './survey';
import { hasContent } from './tree/entries';

afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
});

function filesNamed(...names) {
  return Object.fromEntries(names.map((name) => [name, name]));
}

async function capturedFiles(project, workdir = project.root) {
  const { id } = await takeCheckpoint(project, workdir);
  const { entries } = loadManifest(storeOf(project), id);
  return [...entries.keys()].filter((file) => hasContent(entries.get(file))).sort();
}

function lowerLimit(name, value) {
  const original = checkpointLimits[name];
  checkpointLimits[name] = value;
  onTestFinished(() => void (checkpointLimits[name] = original));
}

function makeFilesLookOld() {
  const now = Date.now;
  vi.spyOn(Date, 'now').mockImplementation(() => now() + 60_000);
}

/** As on a file system whose clock has not ticked since the files were written. */
function stopFileClock() {
  const { lstatSync } = fs;
  const tick = { mtimeMs: Date.now() + 60_000, ctimeMs: Date.now() + 60_000 };
  vi.spyOn(fs, 'lstatSync').mockImplementation((file, options) => {
    const stats = lstatSync(file, options);
    return stats && Object.assign(stats, tick);
  });
}

describe('ignore rules', () => {
  test.each(['', 'pkg', 'pkg/we[i]rd'])('agree with from "%s"', async (subfolder) => {
    const names = ['a.log', 'keep.log', 'A.LOG', 'top', 'build/x', 'deep/top', 'deep/build/x'];
    names.push('cache/tracked', 'cache/other', 'deep/a.tmp', 'local', 'global', 'doc/a/b.md', '#h');
    const folders = ['', 'pkg/', 'pkg/we[i]rd/'];
    const project = tempProject({
      ...filesNamed(...folders.flatMap((folder) => names.map((name) => folder + name))),
      '.gitignore': '\uFEFF*.log\r\n# note\r\n/top\r\nbuild/\r\ncache/\r\n',
      'pkg/.gitignore': '!build/\n!keep.log\n/top\ndoc/**/*.md\n\\#h\n',
      'pkg/we[i]rd/.gitignore': '*.tmp  \n/build/\n',
    });
    const { root } = project;
    const excludes = tempFolder({ ignore: 'global\n' });
    gitIn(root, 'init');
    gitIn(root, 'config', 'core.excludesFile', path.join(excludes, 'ignore'));
    gitIn(root, 'config', 'core.ignoreCase', 'false');
    writeFiles(root, { '.git/info/exclude': 'local\n' });
    gitIn(root, '--literal-pathspecs', 'add', '-f', ...folders.map((f) => `${f}cache/tracked`));

    const workdir = path.join(root, subfolder);
    const listed = gitIn(workdir, 'ls-files', '-z', '--cached', '--others', '--exclude-standard');
    const captured = await capturedFiles(project, workdir);
    expect(captured).toEqual(listed.split('\0').filter(Boolean).sort());
    expect(captured).toContain('cache/tracked');
  });

  test('of a nested repository are its own', async () => {
    const project = tempProject({
      '.gitignore': '*.log',
      ...filesNamed('a.log', 'lib/a.log', 'lib/tracked.tmp'),
    });
    commitAll(path.join(project.root, 'lib'));
    writeFiles(project.root, { 'lib/.gitignore': '*.tmp', 'lib/other.tmp': '' });

    const expected = ['.gitignore', 'lib/.gitignore', 'lib/a.log', 'lib/tracked.tmp'];
    expect(await capturedFiles(project)).toEqual(expected);
  });

  test('of a repository that ignores the whole working directory do not apply', async () => {
    const project = tempProject({ '.gitignore': '*', 'work/a': 'a' });
    gitIn(project.root, 'init');
    expect(await capturedFiles(project, path.join(project.root, 'work'))).toEqual(['a']);
  });

  test('apply in a plain folder with no git installed', async () => {
    vi.stubEnv('PATH', tempFolder());
    const project = tempProject({ '.gitignore': 'out', a: 'a', 'out/b': 'b' });
    const original = photograph(project.root);

    expect(await surveyProtection(project, project.root)).toMatchObject({
      fileCount: 2,
      dirty: null,
    });
    await revert(project, await run(project, () => writeFiles(project.root, { a: '1', c: 'c' })));
    expect(photograph(project.root)).toEqual(original);
  });
});

describe('the stat cache', () => {
  test('spares unchanged files, and sees an edit that keeps size and mtime', async () => {
    const project = tempProject({ a: 'old', b: 'same' });
    const [a, b] = ['a', 'b'].map((name) => path.join(project.root, name));
    fs.utimesSync(a, 1000, 1000);
    makeFilesLookOld();

    const open = vi.spyOn(fs, 'openSync');
    const pair = await run(project, () => {
      fs.writeFileSync(a, 'new');
      fs.utimesSync(a, 1000, 1000);
    });
    expect(open.mock.calls.filter(([file]) => file === b)).toHaveLength(1);
    expect(await actionsOf(project, pair)).toEqual({ a: 'restore' });
  });

  test('sees an edit within one tick of the clock', async () => {
    const project = tempProject({ a: 'old' });
    stopFileClock();
    const pair = await run(project, () => writeFiles(project.root, { a: 'new' }));
    expect(await actionsOf(project, pair)).toEqual({ a: 'restore' });
  });

  test('does not stand in for content that was pruned', async () => {
    const project = tempProject({ a: 'old' });
    makeFilesLookOld();
    const { id } = await takeCheckpoint(project, project.root);
    fs.utimesSync(path.join(storeOf(project).manifests, id), 0, 0);
    await pruneCheckpoints(project, { keep: [], olderThanDays: 1 });

    await revert(project, await run(project, () => writeFiles(project.root, { a: 'new' })));
    expect(fs.readFileSync(path.join(project.root, 'a'), 'utf8')).toBe('old');
  });
});

describe('the survey', () => {
  test('names what is not protected, and writes nothing', async () => {
    const logs = Array.from({ length: 12 }, (_, index) => `${index + 10}.log`);
    const project = tempProject({ '.gitignore': '*.log', a: 'abc', ...filesNamed(...logs) });
    const { root } = project;
    commitAll(root);
    expect(await surveyProtection(project, root)).toMatchObject({ dirty: false });

    gitIn(root, 'config', 'status.showUntrackedFiles', 'no');
    writeFiles(root, { big: Buffer.alloc(checkpointLimits.fileBytes + 1), 'shut/x': '' });
    execFileSync('mkfifo', [path.join(root, 'pipe')]);
    // Permissions would not stop a test that runs as root.
    const { readdirSync } = fs;
    vi.spyOn(fs, 'readdirSync').mockImplementation((folder) => {
      if (folder.endsWith('shut')) throw Object.assign(new Error('denied'), { code: 'EACCES' });
      return readdirSync(folder);
    });

    expect(await surveyProtection(project, root)).toEqual({
      canCheckpoint: true,
      fileCount: 2,
      bytes: 8,
      dirty: true,
      ignored: { count: 12, examples: logs.slice(0, 10) },
      oversized: { count: 1, examples: ['big'] },
      unreadable: { count: 2, examples: ['pipe', 'shut'] },
    });
    expect(fs.existsSync(project.trustFolder)).toBe(false);
  });

  test.runIf(process.platform === 'linux')('names a file whose name is not UTF-8', async () => {
    const project = tempProject();
    const file = Buffer.from(`${project.root}/caf\xe9`, 'latin1');
    fs.writeFileSync(file, 'x');
    const survey = await surveyProtection(project, project.root);
    fs.unlinkSync(file);
    expect(survey).toMatchObject({ unreadable: { examples: ['caf\uFFFD'] } });
  });

  test('neither refreshes the index nor runs the repository’s programs', async () => {
    const project = tempProject({ '.gitattributes': '* filter=spy', a: 'a' });
    const { root } = project;
    commitAll(root);
    const marks = tempFolder();
    gitIn(root, 'config', 'core.fsmonitor', `echo > ${marks}/fsmonitor; false`);
    gitIn(root, 'config', 'filter.spy.clean', `echo > ${marks}/filter; cat`);
    gitIn(root, 'config', 'filter.spy.required', 'true');
    fs.utimesSync(path.join(root, 'a'), 1000, 1000);
    const original = photograph(root);

    expect(await surveyProtection(project, root)).toMatchObject({ dirty: false });
    await revert(project, await run(project, () => writeFiles(root, { a: 'b' })));
    expect(photograph(root)).toEqual(original);
    expect(fs.readdirSync(marks)).toEqual([]);

    gitIn(root, 'status');
    expect(fs.readdirSync(marks)).toEqual(['filter', 'fsmonitor']);
  });
});

describe('no checkpoint is taken', () => {
  async function expectRefusal(project, workdir, reason) {
    expect(await surveyProtection(project, workdir)).toMatchObject({
      canCheckpoint: false,
      reason: expect.stringContaining(reason),
    });
    await expect(takeCheckpoint(project, workdir)).rejects.toThrow(reason);
  }

  test('of home, root or a missing folder', async () => {
    const project = tempProject();
    await expectRefusal(project, homedir(), 'your home folder');
    await expectRefusal(project, '/', 'the root of the file system');
    await expectRefusal(project, path.join(project.root, 'missing'), 'There is no folder');
  });

  test('of a folder that holds the store, even through a symlink', async () => {
    const root = tempFolder();
    const link = path.join(tempFolder(), 'link');
    fs.symlinkSync(root, link);
    const project = projectAt(root, { DLG_CONFIG: path.join(link, 'dlg', 'config.json') });

    await expectRefusal(project, root, 'where checkpoints are kept');
    expect(fs.readdirSync(root)).toEqual([]);
  });

  test('of too many files or bytes, or with too little disk', async () => {
    const project = tempProject(filesNamed('a', 'b', 'c'));
    const { root } = project;
    vi.spyOn(fs, 'statfsSync').mockReturnValue({ bavail: 1, bsize: 4096 });
    await expectRefusal(project, root, 'A checkpoint needs');
    lowerLimit('totalBytes', 2);
    await expectRefusal(project, root, 'over the limit');
    lowerLimit('paths', 2);
    await expectRefusal(project, root, 'more than 2 files');
  });
});

test('a checkpoint gives its branch and commit, and only the owner can read the store', async () => {
  const project = tempProject({ a: 'a' });
  commitAll(project.root);
  const commit = gitIn(project.root, 'rev-parse', 'HEAD');
  vi.stubEnv('GIT_DIR', tempFolder());

  expect(await takeCheckpoint(project, project.root)).toMatchObject({ branch: 'main', commit });
  expect(fs.statSync(storeOf(project).root).mode & 0o777).toBe(0o700);
});

describe('a fingerprint', () => {
  test('tells which files changed, under the starting rules', async () => {
    const root = tempFolder({ '.gitignore': '*.log', ...filesNamed('a', 'b', 'c', 'd') });
    const fingerprint = await fingerprintTree(root);
    expect(await changedSince(fingerprint)).toEqual([]);

    writeFiles(root, { '.gitignore': '*', a: '1', 'new/e': 'e', 'x.log': '', '.git/index': '' });
    fs.rmSync(path.join(root, 'b'));
    fs.chmodSync(path.join(root, 'c'), 0o700);
    expect(await changedSince(fingerprint)).toEqual(['.gitignore', 'a', 'b', 'c', 'new/e']);
  });

  test('sees an edit within one tick of the clock', async () => {
    const root = tempFolder({ a: 'old' });
    stopFileClock();
    const fingerprint = await fingerprintTree(root);
    writeFiles(root, { a: 'new' });
    expect(await changedSince(fingerprint)).toEqual(['a']);
  });

  test('gives up on home, and on a folder that is or becomes too large', async () => {
    lowerLimit('fingerprintPaths', 2);
    const root = tempFolder(filesNamed('a', 'b'));
    const fingerprint = await fingerprintTree(root);
    expect(fingerprint).not.toBeNull();
    writeFiles(root, { c: 'c' });

    expect(await changedSince(fingerprint)).toBeNull();
    expect(await fingerprintTree(root)).toBeNull();
    expect(await fingerprintTree(homedir())).toBeNull();
  });
});

test.each([
  ['true', []],
  ['false', ['Build/a', 'src/A.LOG']],
])('ignore rules follow core.ignoreCase=%s', async (setting, kept) => {
  const rules = { '.gitignore': 'build/', 'src/.gitignore': '*.log' };
  const project = tempProject({ ...rules, ...filesNamed('Build/a', 'src/A.LOG') });
  execFileSync('git', ['init', '--quiet'], { cwd: project.root });
  execFileSync('git', ['config', 'core.ignoreCase', setting], { cwd: project.root });

  expect(await capturedFiles(project)).toEqual([...Object.keys(rules), ...kept].sort());
  const { id } = await takeCheckpoint(project, project.root);
  expect(JSON.stringify(loadManifest(storeOf(project), id))).toContain(`"ignoresCase":${setting}`);
});

test('both sides of what a run changed are forced to the disk, and nothing else is', async () => {
  const project = tempProject({ changed: 'before', same: 'as it was' });
  const { id } = await takeCheckpoint(project, project.root);
  writeFiles(project.root, { changed: 'after' });

  const flushed = new Set();
  vi.spyOn(fs, 'fsyncSync').mockImplementation((fd) => void flushed.add(fs.fstatSync(fd).ino));
  await captureResult(project, id);

  const { blobs } = storeOf(project);
  const safe = fs
    .readdirSync(blobs)
    .map((name) => path.join(blobs, name))
    .filter((file) => flushed.has(fs.statSync(file).ino));
  expect(safe.map((file) => fs.readFileSync(file, 'utf8')).sort()).toEqual(['after', 'before']);
});
