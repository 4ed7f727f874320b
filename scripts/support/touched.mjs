import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { bundleModule } from '../steps/server.mjs';
import { root } from './paths.mjs';

const BESIDE = 1.5;

/** Such as `server/sync`, for any file under it. */
const featureOf = (file) => path.dirname(file).split('/').slice(0, 2).join('/');

function git(...args) {
  const output = execFileSync('git', args, { cwd: root, encoding: 'utf8', stdio: 'pipe' });
  return output.split(/[\0\n]/).filter(Boolean);
}

/** The files under these paths, committed or not, but for those that git ignores. */
export function filesUnder(paths) {
  return git('ls-files', '-z', '--cached', '--others', '--exclude-standard', '--', ...paths);
}

/** Uncommitted work, and the commits since the branch left main or, on main, its upstream. */
export function changedFiles() {
  const [branch] = git('branch', '--show-current');
  const [upstream = 'HEAD'] = git('for-each-ref', '--format=%(upstream)', 'refs/heads/main');
  const mains = git(
    'for-each-ref',
    '--format=%(refname)',
    'refs/heads/main',
    'refs/remotes/*/main',
  );
  const base = branch === 'main' ? upstream : (mains[0] ?? 'HEAD');

  return [
    ...git('diff', '-z', '--name-only', '--no-renames', '--merge-base', base),
    ...git('ls-files', '-z', '--others', '--exclude-standard'),
  ];
}

/**
 * The tests that reach a changed file, nearest first: by the number of imports between them.
 * A test of the file's own feature comes just after those that import the file itself.
 */
export async function testsTouchedBy(changed, tests) {
  const imports = await importsFrom(tests);
  const distances = new Map(changed.map((file) => [file, 0]));
  // A Map's loop also visits what is added during it, which makes this breadth first.
  for (const [file, distance] of distances) {
    for (const [importer, imported] of imports) {
      if (imported.has(file) && !distances.has(importer)) distances.set(importer, distance + 1);
    }
  }

  const features = new Set(changed.map(featureOf));
  const isBeside = (test) => features.has(featureOf(test));
  const distanceOf = (test) =>
    Math.min(distances.get(test) ?? Infinity, isBeside(test) ? BESIDE : Infinity);

  return tests
    .filter((test) => distanceOf(test) < Infinity)
    .sort((a, b) => distanceOf(a) - distanceOf(b));
}

async function importsFrom(files) {
  const { metafile } = await bundleModule({
    stdin: { contents: files.map((file) => `import './${file}';`).join(''), resolveDir: root },
    packages: 'external',
    write: false,
    metafile: true,
    logLevel: 'error',
  });

  return Object.entries(metafile.inputs).map(([file, { imports }]) => [
    file,
    new Set(imports.map((each) => each.path.replace(/^raw:/, ''))),
  ]);
}
