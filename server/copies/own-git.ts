import fs from 'node:fs';
import path from 'node:path';
import { git, readHead, runGit } from '@/server/checkpoints/tree/git';
import { namesIn, statsOf } from '@/server/checkpoints/tree/look';

const TAKEN_FILES = ['index', 'shallow', 'info/exclude', 'info/attributes', 'info/sparse-checkout'];

/** Who commits, and how files are stored. Never a remote, a hook or an alias. */
const TAKEN_SETTINGS =
  /^(?:(?:user|filter|submodule)\.|index\.sparse$|core\.(?:autocrlf|eol|safecrlf|filemode|symlinks|ignorecase|precomposeunicode|excludesfile|attributesfile|sparsecheckout(?:cone)?)$)/;

/** The copy's files have the originals' sizes and times, so the original's index holds for them. */
const OWN_SETTINGS = [
  'gc.auto\n0',
  'maintenance.auto\nfalse',
  'core.checkstat\nminimal',
  'core.trustctime\nfalse',
];

/**
 * Gives the copy of a repository a `.git` of its own, with the same commits, branches and staged
 * work. It borrows the original's objects, and nothing that is done in it reaches the original.
 */
export async function giveOwnGit(original: string, copy: string): Promise<void> {
  const places = ['objects', ...TAKEN_FILES].flatMap((name) => ['--git-path', name]);
  const asked = ['--show-toplevel', '--show-object-format', '--absolute-git-dir', ...places];
  const [found, head, refs, settings] = await Promise.all([
    git(original, ['rev-parse', ...asked]),
    readHead(original),
    git(original, [
      'for-each-ref',
      '--format=%(objectname) %(refname)',
      'refs/heads',
      'refs/tags',
      'refs/remotes',
    ]),
    git(original, ['config', '--list', '-z']),
  ]);
  const [top, objectFormat, gitFolder = '', objects = '', ...files] = found?.split('\n') ?? [];
  if (!top || fs.realpathSync(top) !== original) return;

  const env = { GIT_DEFAULT_REF_FORMAT: 'files' };
  await runGit(copy, ['init', '--quiet', '--template=', `--object-format=${objectFormat}`], {
    env,
  });

  const own = (name: string): string => path.join(copy, '.git', name);
  fs.mkdirSync(own('info'), { recursive: true });
  fs.writeFileSync(own('objects/info/alternates'), `${path.resolve(original, objects)}\n`);
  fs.writeFileSync(own('packed-refs'), refs ? `${refs}\n` : '');
  fs.writeFileSync(
    own('HEAD'),
    `${head.branch ? `ref: refs/heads/${head.branch}` : head.commit}\n`,
  );

  const taken = (settings ?? '')
    .split('\0')
    .filter((each) => TAKEN_SETTINGS.test(each.split('\n', 1)[0] ?? ''));
  fs.appendFileSync(own('config'), [...taken, ...OWN_SETTINGS].map(asConfigText).join(''));

  for (const [index, name] of TAKEN_FILES.entries())
    take(path.resolve(original, files[index] ?? ''), own(name));
  for (const name of namesIn(gitFolder).filter((each) => each.startsWith('sharedindex.')))
    take(path.join(gitFolder, name), own(name));
}

/** With its time, by which git knows which of the index's entries are too fresh to trust. */
function take(file: string, target: string): void {
  if (statsOf(file)) fs.cpSync(file, target, { dereference: true, preserveTimestamps: true });
}

/** `git config -z` gives a name, then a line break and the value if there is one. */
function asConfigText(setting: string): string {
  const [, section, subsection, key, value = 'true'] =
    /^([^.]+)\.(?:([^\n]*)\.)?([^.\n]+)(?:\n([^]*))?$/.exec(setting) ?? [];
  const quoted = (text: string): string =>
    `"${text.replaceAll(/["\\]/g, '\\$&').replaceAll('\n', '\\n')}"`;
  return `[${section}${subsection === undefined ? '' : ` ${quoted(subsection)}`}]\n\t${key} = ${quoted(value)}\n`;
}
