import { git } from '@/server/checkpoints/tree/git';
import { codeReader } from '../governed/code-files';

/** Lines that a file should have and lacks, or for a removal the other way round. */
export interface Missed {
  /** The file's names, then and now. */
  paths: string[];
  lines: string[];
  isRemoval?: boolean;
  /** For work, which no earlier commit can have. */
  since?: string;
}

const LINES_TO_SEARCH_FOR = 5;
const LOG = ['--literal-pathspecs', 'log', '-1', '--format=%H', '--full-history', '--no-patch'];
const PLAIN = ['--no-show-signature', '--no-textconv', '--no-ext-diff'];
const OTHER_BRANCHES = ['--branches', '--remotes', '--tags', '--not', 'HEAD'];

/**
 * Whether no commit of this branch has touched these lines, while another branch or the main
 * worktree has them. Work that is nowhere was thrown away before it was committed, which is drift.
 */
export async function isOnlyElsewhere(
  folder: string,
  mainFolder: string,
  missed: Missed[],
): Promise<boolean> {
  if (missed.length === 0 || missed.some(({ lines }) => lines.length === 0)) return false;
  if (!(await hasHistoryOf(folder, missed))) return false;

  for (const each of missed) if ((await commitWith(folder, each, ['HEAD'])) !== '') return false;
  if (await lacksBranches(folder)) return true;
  for (const each of missed) {
    if (await commitWith(folder, each, OTHER_BRANCHES)) return true;
    if (mainFolder !== folder && (await isIn(mainFolder, each))) return true;
  }
  return false;
}

export async function isShallow(folder: string): Promise<boolean> {
  return (await git(folder, ['rev-parse', '--is-shallow-repository'])) === 'true';
}

/** A shallow clone has, if it was cut off before the work was built. */
async function hasHistoryOf(folder: string, missed: Missed[]): Promise<boolean> {
  if (!(await isShallow(folder))) return true;

  const [since] = missed.map((each) => each.since ?? '').sort();
  const laterCuts = ['rev-list', '--max-parents=0', `--since=${since}`, 'HEAD', '--'];
  return Boolean(since) && (await git(folder, laterCuts)) === '';
}

/** A clone of one branch, as `--depth` makes, cannot show that the others lack the lines too. */
async function lacksBranches(folder: string): Promise<boolean> {
  const fetched = await git(folder, ['config', '--get-regexp', '^remote\\..*\\.fetch$']);
  return Boolean(fetched) && !fetched?.includes('*');
}

/** Empty if there is none, and null if git cannot say. */
function commitWith(folder: string, missed: Missed, range: string[]): Promise<string | null> {
  const pattern = longestOf(missed).map((line) => line.replaceAll(/[\\^$.*+?()[{|]/g, '\\$&'));
  const since = missed.since ? [`--since=${missed.since}`] : [];
  const options = [...PLAIN, `-G${pattern.join('|')}`, ...since];
  return git(folder, [...LOG, ...options, ...range, '--', ...missed.paths]);
}

async function isIn(folder: string, missed: Missed): Promise<boolean> {
  const file = await codeReader(folder)(missed.paths[0] ?? '');
  if (!('text' in file)) return false;
  return longestOf(missed).every((line) => file.text.includes(line) === !missed.isRemoval);
}

function longestOf({ lines }: Missed): string[] {
  const trimmed = lines.map((line) => line.trim());
  return trimmed.sort((a, b) => b.length - a.length).slice(0, LINES_TO_SEARCH_FOR);
}
