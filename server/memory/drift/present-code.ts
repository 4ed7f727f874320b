import { extname } from 'node:path';
import { git, runGit, splitOnNul } from '@/server/checkpoints/tree/git';
import { findQuote } from '@/server/problems/quotes/find-quote';
import { linesOf } from '@/server/problems/quotes/project-file';
import type { Tree } from '../governed/claims';
import { codeReader } from '../governed/code-files';
import { findLines } from '../governed/find-lines';
import { canHold } from '../governed/kinds';
import { keyOf, tokensOf } from '../governed/tokens';
import type { Trace, WorkTrace } from '../governed/traces';
import { isOnlyElsewhere, type Missed } from './branch';
import { returnsIn } from './returned';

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
  /** Files that are there but cannot be judged. */
  readonly unchecked = new Set<string>();
  readonly #read: ReturnType<typeof codeReader>;
  readonly #commits = new Map<string, Promise<string | null>>();

  constructor(
    private readonly tree: Tree,
    private readonly mainFolder: string,
  ) {
    this.#read = codeReader(tree.folder);
  }

  pathOf({ path, since }: Pick<Trace, 'path' | 'since'>): string {
    return this.tree.moves.follow(path, since).path;
  }

  isOnlyElsewhere(missed: Missed[]): Promise<boolean> {
    return isOnlyElsewhere(this.tree.folder, this.mainFolder, missed);
  }

  async hasQuote(trace: Trace, quote: string): Promise<boolean> {
    const file = await this.#read(this.pathOf(trace));
    return 'text' in file && findQuote(file.searchable(), quote).length > 0;
  }

  /** Null if its file cannot be read. `everywhere` also searches files that no known move leads to. */
  async remainsOf(trace: Trace, { everywhere = true } = {}): Promise<Remains | null> {
    const { path, others } = this.tree.moves.follow(trace.path, trace.since);
    const file = await this.#read(path);
    if (!this.#canJudge(path, file)) return null;

    const weight = weightOf(trace.lines);
    let lost = await this.#missingFrom(path, trace.lines, trace.earlier);
    const remains = (): Remains => {
      const left = weight - weightOf(lost);
      return { path, fileIsGone: 'obstacle' in file, weight, left, lost };
    };

    for (const other of others) lost = await this.#missingFrom(other, lost, trace.earlier);
    for (const other of everywhere && hasGone(remains()) ? await this.#filesWith(lost, path) : []) {
      // What that file had all along has not moved there.
      const had = new Set(await this.keysAt({ path: other, since: trace.since }));
      const fresh = lost.filter((line) => !had.has(keyOf(line)));
      const old = lost.filter((line) => had.has(keyOf(line)));
      lost = [...old, ...(await this.#missingFrom(other, fresh, had))];
    }
    return remains();
  }

  /** For lines that were taken out. One is `lost` if it is back. Null if its file cannot be read. */
  async remainsOfRemoval(trace: WorkTrace): Promise<Remains | null> {
    const path = this.pathOf(trace);
    const file = await this.#read(path);
    if (!this.#canJudge(path, file)) return null;

    const now = 'text' in file ? linesOf(file.text).map(keyOf) : [];
    const present = new Set(now);
    const suspects = trace.lines.filter((line) => present.has(keyOf(line)));
    const isBack = returnsIn(trace, now, suspects.length > 0 ? await this.keysAt(trace) : []);
    const lost = suspects.filter((line) => isBack(line) === true);
    const unsure = suspects.filter((line) => isBack(line) === null);

    const weight = weightOf(trace.lines);
    const left = weight - weightOf(lost);
    if (!hasGone({ weight, left }) && hasGone({ weight, left: left - weightOf(unsure) }))
      this.unchecked.add(path);
    return { path, fileIsGone: false, weight, left, lost };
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

  #canJudge(path: string, file: { text: string } | { obstacle: string }): boolean {
    if ('text' in file || ['missing', 'notAFile'].includes(file.obstacle)) return true;
    this.unchecked.add(path);
    return false;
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
