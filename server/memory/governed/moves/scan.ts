import { filterSettings, git, splitOnNul } from '@/server/checkpoints/tree/git';
import { linesOf } from '@/server/problems/quotes/project-file';
import { codeReader } from '../code-files';
import { fileChangesIn, type FileChange } from '../file-changes';
import { movesIn } from './detect';
import { folderMovesIn } from './folders';
import { stampOfHead, type Commit, type History, type Look } from './kept';
import type { Move } from './move';
import { listingOf } from './tracked';

/** Moved lines take reading every patch, so the first look at a history goes only this far back. */
const MOST_PATCHED_COMMITS = 500;
/** A commit of more files is an import or a reformatting. Its renames still count. */
const MOST_PATCHED_FILES = 200;
/** Few at first, so that even a short budget gets somewhere. */
const COMMITS_AT_ONCE = { first: 4, most: 128 };
const MOST_NEW_FILES = 500;

const DIFF = ['--relative', '--find-renames', '--no-color', '--no-ext-diff', '--no-textconv'];
const PATCH = [...DIFF, '--patch', '--unified=0', '--src-prefix=a/', '--dst-prefix=b/'];
const LOG = ['log', '--no-show-signature', '--no-notes', '--no-walk'];
const STATUS = ['status', '--porcelain', '-z', '--no-renames', '--untracked-files=normal'];

interface Named {
  commit: NonNullable<Move['commit']>;
  renames: Move[];
  files: number;
}

/** Asks git about one working directory. Where git fails or time is up, it gives null: never "no moves". */
export class Scanner {
  readonly #deadline: number;
  #filters: Promise<string[]> | undefined;

  constructor(
    private readonly folder: string,
    budgetMs = Infinity,
  ) {
    this.#deadline = Date.now() + budgetMs;
  }

  isOutOfTime(): boolean {
    return Date.now() >= this.#deadline;
  }

  /** Reads only the commits that an `earlier` scan has not, the newest first. */
  async history(since: string, earlier: History | null): Promise<History | null> {
    const gitFolder = await this.#git(['rev-parse', '--absolute-git-dir']);
    if (!gitFolder) return null;

    // Taken first, so that a change during the scan is noticed next time.
    const stamp = stampOfHead(gitFolder);
    const head = await this.#git(['rev-parse', '--revs-only', 'HEAD']);
    const commits = head === null ? null : await this.#commitsUpTo(head, since, earlier);
    if (head === null || !commits) return null;

    const unread = commits.filter((commit) => commit.unread).reverse();
    // Apart, so that one which always fails does not take new ones with it.
    const again = unread.filter(({ failed }) => failed);
    for (const queue of [unread.filter(({ failed }) => !failed), again]) {
      for (let size = COMMITS_AT_ONCE.first; queue.length > 0 && !this.isOutOfTime(); size *= 2)
        await this.#read(queue.splice(0, Math.min(size, COMMITS_AT_ONCE.most)));
    }
    const telling = commits.filter((commit) => commit.unread ?? commit.moves.length > 0);
    return { gitFolder, stamp, head, since, commits: telling };
  }

  async look(stamp: string): Promise<{ look: Look; listing: string } | null> {
    const at = Date.now();
    const [prefix, files, staged, status] = await Promise.all([
      this.#git(['rev-parse', '--show-prefix']),
      this.#git(['ls-files', '-z']),
      this.#git(['diff', ...PATCH, '--cached', '--']),
      this.#comparing([...STATUS, '--ignore-submodules', '--', '.']),
    ]);
    if (prefix === null || files === null || staged === null || status === null) return null;

    // Each is two letters, a space, and a path from the top of the repository.
    const entries = splitOnNul(status);
    const look = {
      stamp,
      at,
      staged: movesIn(fileChangesIn(`${staged}\n`), null),
      changed: entries.map((entry) => entry.slice(3 + prefix.length).replace(/\/$/, '')),
      wasWhole: !entries.some((entry) => entry[1] === 'D'),
    };
    return { look, listing: listingOf(splitOnNul(files)) };
  }

  /** Between HEAD and the files. Of those that git does not track, it reads the ones at `paths`, or all. */
  async uncommitted(paths?: string[]): Promise<Move[] | null> {
    const diff = await this.#comparing(['diff', ...PATCH, 'HEAD', '--']);
    if (diff === null) return null;

    const changes = fileChangesIn(`${diff}\n`);
    if (!changes.some(({ from, to, removed }) => from !== to || removed.length > 0)) return [];

    const others = ['--literal-pathspecs', 'ls-files', '-z', '--others', '--exclude-standard'];
    const named = paths && paths.length <= MOST_NEW_FILES ? paths.map((each) => each || '.') : [];
    const untracked = splitOnNul(await this.#git([...others, '--', ...named]));
    const read = codeReader(this.folder);
    const created: FileChange[] = [];
    for (const to of untracked.slice(0, MOST_NEW_FILES)) {
      const content = await read(to);
      if (!('text' in content)) continue;
      const added = linesOf(content.text);
      created.push({ from: null, to, added, removed: [], context: [], hunks: [] });
    }
    return movesIn([...changes, ...created], null);
  }

  async #commitsUpTo(
    head: string,
    since: string,
    earlier: History | null,
  ): Promise<Commit[] | null> {
    if (head === '') return [];
    if (earlier?.head === head) return earlier.commits;

    // After a rebase, or on another branch, some of the known commits are no longer in the history.
    const left = earlier?.head ? await this.#git(['rev-list', `${head}..${earlier.head}`]) : null;
    const dropped = new Set(left?.split('\n'));
    const base = left === null ? null : earlier;

    const options = ['--no-merges', '--topo-order', `--since=${since}`];
    const ids = await this.#git(['rev-list', ...options, base ? `${base.head}..${head}` : head]);
    if (ids === null) return null;

    const added = (ids.match(/\w+/g) ?? []).map((id, age): Commit => ({
      id,
      moves: [],
      unread: age < MOST_PATCHED_COMMITS ? 'patch' : 'names',
    }));
    return [...(base?.commits.filter(({ id }) => !dropped.has(id)) ?? []), ...added.reverse()];
  }

  /** Fills in their moves. Those that git gives no answer for stay unread. */
  async #read(commits: Commit[]): Promise<void> {
    const options = ['--name-status', '-z', '--format=%H %ct', ...commits.map(({ id }) => id)];
    const names = await this.#git([...LOG, ...DIFF, ...options, '--']);
    const named = namedIn(splitOnNul(names));

    const patched = commits.flatMap(({ id, unread }) => {
      const files = named.get(id)?.files ?? 0;
      return unread === 'patch' && files > 1 && files <= MOST_PATCHED_FILES ? id : [];
    });
    const args = [...LOG, ...PATCH, '--format=%x00%H', ...patched, '--'];
    const log = patched.length > 0 ? await this.#git(args) : '';
    const patches = new Map(
      `\n${log ?? ''}`.split('\n\0').map((entry) => [entry.slice(0, entry.indexOf('\n')), entry]),
    );

    for (const each of commits) {
      const [found, patch] = [named.get(each.id), patches.get(each.id)];
      if (found)
        each.moves = patch ? movesIn(fileChangesIn(`${patch}\n`), found.commit) : found.renames;
      const folders = found ? await this.#renamedFolders(each) : [];
      each.moves = [...each.moves, ...(folders ?? [])];
      if (names !== null && folders && (log !== null || !patched.includes(each.id)))
        delete each.unread;
      else each.failed = !this.isOutOfTime();
    }
  }

  async #renamedFolders({ id, moves }: Commit): Promise<Move[] | null> {
    const candidates = folderMovesIn(moves);
    if (candidates.length === 0) return [];

    const listing = await this.#git(['ls-tree', '-r', '-d', '-z', '--name-only', id]);
    const left = new Set(splitOnNul(listing));
    return listing === null ? null : candidates.filter(({ from }) => !left.has(from));
  }

  async #comparing(args: string[]): Promise<string | null> {
    return this.#git(args, await (this.#filters ??= filterSettings(this.folder)));
  }

  async #git(args: string[], blanked: string[] = []): Promise<string | null> {
    const left = this.#deadline - Date.now();
    // A timer can fire a moment early, which would look like a failure of git's own.
    return left > 0 ? git(this.folder, args, blanked, left + 5) : null;
  }
}

function namedIn(fields: string[]): Map<string, Named> {
  const commits: Named[] = [];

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
  return new Map(commits.map((each) => [each.commit.id, each]));
}
