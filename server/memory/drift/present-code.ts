import { extname } from 'node:path';
import { groupBy } from '@/machines/group-by';
import { git, runGit, splitOnNul } from '@/server/checkpoints/tree/git';
import { findQuote } from '@/server/problems/quotes/find-quote';
import { linesOf } from '@/server/problems/quotes/project-file';
import type { Tree } from '../governed/claims';
import { codeReader } from '../governed/code-files';
import { findLines } from '../governed/find-lines';
import { keyOf, tokensOf } from '../governed/tokens';
import type { Trace } from '../governed/traces';

/** How much of a trace is left. A line weighs as many as it has tokens. */
export interface Remains {
  /** What its file is called now. */
  path: string;
  fileIsGone: boolean;
  weight: number;
  left: number;
  lost: string[];
}

const LINES_TO_SEARCH_FOR = 3;
const MOST_OTHER_FILES = 10;

export function hasGone({ weight, left }: Pick<Remains, 'weight' | 'left'>): boolean {
  return weight > 0 && left * 2 <= weight;
}

/** The files of one working directory, as they are during one check. */
export class PresentCode {
  /** Files that are there but cannot be read as text. */
  readonly unchecked = new Set<string>();
  readonly #read: ReturnType<typeof codeReader>;
  readonly #commits = new Map<string, Promise<string | null>>();

  constructor(private readonly tree: Tree) {
    this.#read = codeReader(tree.folder);
  }

  pathOf({ path, since }: Pick<Trace, 'path' | 'since'>): string {
    return this.tree.moves.follow(path, since).path;
  }

  async hasQuote(trace: Trace, quote: string): Promise<boolean> {
    const file = await this.#read(this.pathOf(trace));
    return 'text' in file && findQuote(file.searchable(), quote).length > 0;
  }

  /** Null if its file cannot be read. `everywhere` also searches files that no known move leads to. */
  async remainsOf(trace: Trace, { everywhere = true } = {}): Promise<Remains | null> {
    const { path, others } = this.tree.moves.follow(trace.path, trace.since);
    const file = await this.#read(path);
    if ('obstacle' in file && !['missing', 'notAFile'].includes(file.obstacle)) {
      this.unchecked.add(path);
      return null;
    }

    const weight = weightOf(trace.lines);
    let lost = await this.#missingFrom(path, trace.lines, trace.earlier);
    const remains = (): Remains => {
      const left = weight - weightOf(lost);
      return { path, fileIsGone: 'obstacle' in file, weight, left, lost };
    };

    for (const other of others.filter((each) => canHold(each, path)))
      lost = await this.#missingFrom(other, lost, trace.earlier);
    for (const other of everywhere && hasGone(remains()) ? await this.#filesWith(lost, path) : []) {
      // What that file had all along has not moved there.
      const had = new Set(await this.keysAt({ path: other, since: trace.since }));
      const fresh = lost.filter((line) => !had.has(keyOf(line)));
      const old = lost.filter((line) => had.has(keyOf(line)));
      lost = [...old, ...(await this.#missingFrom(other, fresh, had))];
    }
    return remains();
  }

  /** For lines that were taken out. One is `lost` once the file has it as often as before. */
  async remainsOfRemoval(trace: Trace): Promise<Remains> {
    const path = this.pathOf(trace);
    const file = await this.#read(path);
    const now = groupBy('text' in file ? linesOf(file.text) : [], keyOf);
    const present = trace.lines.filter((line) => now.has(keyOf(line)));
    const before = groupBy(present.length > 0 ? await this.keysAt(trace) : [], (key) => key);
    const lost = present.filter(
      (line) =>
        (now.get(keyOf(line))?.length ?? 0) >= (before.get(keyOf(line))?.length ?? Infinity),
    );

    const weight = weightOf(trace.lines);
    return { path, fileIsGone: false, weight, left: weight - weightOf(lost), lost };
  }

  /** The keys of the lines that a file had in the last commit before `since`. */
  async keysAt({ path, since }: Pick<Trace, 'path' | 'since'>): Promise<string[]> {
    const { folder } = this.tree;
    const asked =
      this.#commits.get(since) ??
      git(folder, ['rev-list', '-1', `--before=${since}`, 'HEAD', '--']);
    this.#commits.set(since, asked);

    const commit = await asked;
    const text = commit && (await git(folder, ['cat-file', 'blob', `${commit}:./${path}`]));
    return text ? linesOf(text).map(keyOf) : [];
  }

  async #missingFrom(path: string, lines: string[], earlier: Set<string>): Promise<string[]> {
    const file = lines.length > 0 ? await this.#read(path) : null;
    const found = file && 'text' in file ? findLines(file.code(), lines, earlier) : [];
    return lines.filter((_, index) => !found[index]);
  }

  /** Code that was copied in one commit and deleted in another is in no single move. */
  async #filesWith(lines: string[], own: string): Promise<string[]> {
    const longest = lines.map((line) => line.trim()).sort((a, b) => b.length - a.length);
    const input = longest.slice(0, LINES_TO_SEARCH_FOR).join('\n');
    const grep = ['grep', '--untracked', '--no-color', '-I', '-l', '-z', '-F', '-f', '-', '--'];
    const args = [...grep, `*${extname(own)}`];
    const files = splitOnNul(await runGit(this.tree.folder, args, { input }).catch(() => null));
    return files.filter((file) => file !== own && canHold(file, own)).slice(0, MOST_OTHER_FILES);
  }
}

function weightOf(lines: string[]): number {
  return lines.reduce((sum, line) => sum + tokensOf(line).length, 0);
}

const TEST_OR_PROSE =
  /(?:^|\/)(?:tests?|specs?|__tests__|e2e|docs?|examples?)\/|[._-](?:test|spec)s?\.\w+$|(?:^|\/)test[_.][^/]*$|\.(?:mdx?|rst|txt|adoc)$/i;

export function isSource(file: string): boolean {
  return !TEST_OR_PROSE.test(file);
}

/** Code that is left only in a test or in a plan has not moved there. */
function canHold(file: string, origin: string): boolean {
  return isSource(file) || !isSource(origin);
}
