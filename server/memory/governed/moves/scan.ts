import { filterSettings, git, splitOnNul } from '@/server/checkpoints/tree/git';
import { linesOf } from '@/server/problems/quotes/project-file';
import { codeReader } from '../code-files';
import { fileChangesIn, type FileChange } from '../file-changes';
import { movesIn } from './detect';
import type { Move, Scanned } from './move';
import { foldersOf } from './tracked';

/** Moved lines take reading every patch, so the first look at a history goes only this far back. */
const MOST_PATCHED_COMMITS = 500;
/** A commit of more files is an import or a reformatting. Its renames still count. */
const MOST_PATCHED_FILES = 200;
const COMMITS_AT_ONCE = 50;
const MOST_NEW_FILES = 500;

const DIFF = ['--relative', '--find-renames', '--no-color', '--no-ext-diff', '--no-textconv'];
const PATCH = [...DIFF, '--patch', '--unified=0', '--src-prefix=a/', '--dst-prefix=b/'];
const LOG = ['log', '--no-show-signature', '--no-notes', '--no-merges'];

interface Commit {
  commit: NonNullable<Move['commit']>;
  renames: Move[];
  files: number;
}

export function gitFolderOf(folder: string): Promise<string | null> {
  return git(folder, ['rev-parse', '--absolute-git-dir']);
}

/** Reads only the commits that an `earlier` scan has not. */
export async function scan(
  folder: string,
  { gitFolder, since }: Pick<Scanned, 'gitFolder' | 'since'>,
  earlier: Scanned | null,
): Promise<Scanned> {
  const at = Date.now();
  const [head, files, missing, staged] = await Promise.all([
    git(folder, ['rev-parse', '--quiet', '--verify', 'HEAD']),
    git(folder, ['ls-files', '-z']),
    git(folder, ['ls-files', '--deleted']),
    git(folder, ['diff', ...PATCH, '--cached', '--']),
  ]);
  return {
    gitFolder,
    head,
    since,
    committed: head ? await movesUpTo(folder, head, since, earlier) : [],
    staged: movesIn(fileChangesIn(`${staged ?? ''}\n`), null),
    tracked: { folders: foldersOf(splitOnNul(files)), at, wasWhole: !missing },
  };
}

async function movesUpTo(
  folder: string,
  head: string,
  since: string,
  earlier: Scanned | null,
): Promise<Move[]> {
  if (earlier?.head === head) return earlier.committed;

  // After a rebase, or on another branch, some of the known commits are no longer in the history.
  const left = earlier?.head ? await git(folder, ['rev-list', `${head}..${earlier.head}`]) : null;
  if (!earlier || left === null) return committedMoves(folder, [`--since=${since}`, head]);

  const dropped = new Set(left.split('\n'));
  return [
    ...earlier.committed.filter(({ commit }) => !dropped.has(commit?.id ?? '')),
    ...(await committedMoves(folder, [`--since=${since}`, `${earlier.head}..${head}`])),
  ];
}

/** In the commits that `revisions` names, oldest first. */
async function committedMoves(folder: string, revisions: string[]): Promise<Move[]> {
  const commits = await commitsIn(folder, revisions);
  const patched = commits
    .filter(({ files }) => files > 1 && files <= MOST_PATCHED_FILES)
    .slice(-MOST_PATCHED_COMMITS);

  const detected = new Map<string, Move[]>();
  for (let at = 0; at < patched.length; at += COMMITS_AT_ONCE) {
    const some = new Map(
      patched.slice(at, at + COMMITS_AT_ONCE).map(({ commit }) => [commit.id, commit]),
    );
    const args = [...LOG, ...PATCH, '--no-walk', '--format=%x00%H', ...some.keys(), '--'];
    for (const entry of `\n${await git(folder, args)}`.split('\n\0')) {
      const commit = some.get(entry.slice(0, entry.indexOf('\n')));
      if (commit) detected.set(commit.id, movesIn(fileChangesIn(`${entry}\n`), commit));
    }
  }
  return commits.flatMap(({ commit, renames }) => detected.get(commit.id) ?? renames);
}

async function commitsIn(folder: string, revisions: string[]): Promise<Commit[]> {
  const options = ['--topo-order', '--reverse', '--name-status', '-z', '--format=%H %ct'];
  const fields = splitOnNul(await git(folder, [...LOG, ...DIFF, ...options, ...revisions, '--']));
  const commits: Commit[] = [];

  for (let at = 0; at < fields.length;) {
    const [first = '', seconds] = (fields[at++] ?? '').trim().split(' ');
    const last = commits.at(-1);
    if (seconds) {
      const commit = { id: first, at: new Date(Number(seconds) * 1000).toISOString() };
      commits.push({ commit, renames: [], files: 0 });
    } else if (last) {
      const from = fields[at++] ?? '';
      last.files += 1;
      if (first.startsWith('R'))
        last.renames.push({ from, to: fields[at++] ?? '', whole: true, commit: last.commit });
    }
  }
  return commits;
}

/** Between HEAD and the files. Of those that git does not track, it reads the ones at `paths`, or all. */
export async function uncommittedMoves(folder: string, paths?: string[]): Promise<Move[]> {
  const diff = await git(folder, ['diff', ...PATCH, 'HEAD', '--'], await filterSettings(folder));
  const changes = fileChangesIn(`${diff ?? ''}\n`);
  if (!changes.some(({ from, to, removed }) => from !== to || removed.length > 0)) return [];

  const others = ['--literal-pathspecs', 'ls-files', '-z', '--others', '--exclude-standard', '--'];
  const named = paths && paths.length <= MOST_NEW_FILES ? paths.map((each) => each || '.') : [];
  const read = codeReader(folder);
  const created: FileChange[] = [];
  for (const to of splitOnNul(await git(folder, [...others, ...named])).slice(0, MOST_NEW_FILES)) {
    const content = await read(to);
    if ('text' in content)
      created.push({ from: null, to, added: linesOf(content.text), removed: [], context: [] });
  }
  return movesIn([...changes, ...created], null);
}
