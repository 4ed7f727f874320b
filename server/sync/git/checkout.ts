import { askGit, runGit, type GitPlace, type Setting } from './run';
import { gitFailure } from './failures';

/** What sync reads of the project's own repository. It never writes there. */
export interface Checkout {
  /** The top of the working tree, or the project's folder if it is in no repository. */
  top: string;
  /** The way from the top to the project: '' or 'a/b/'. */
  prefix: string;
  /** Whether it has the whole of its history, so that a commit it lacks is a stranger's. */
  isWhole: boolean;
  /** Everything that git would use there, lowest precedence first. */
  settings: Setting[];
}

export async function readCheckout(cwd: string): Promise<Checkout> {
  const [where, settings] = await Promise.all([
    runGit({ cwd }, ['rev-parse', '--is-shallow-repository', '--show-toplevel', '--show-prefix']),
    settingsAt({ cwd }),
  ]);
  // Git leaves out the settings of a repository that it distrusts, as if it had no remote.
  if (!where.ok && where.stderr.includes('safe.directory')) {
    throw gitFailure("read the project's repository", where);
  }

  const [isShallow, top = cwd, prefix = ''] = where.ok ? where.stdout.split('\n') : [];
  return { top, prefix, isWhole: isShallow === 'false', settings };
}

export async function settingsAt(place: GitPlace): Promise<Setting[]> {
  const result = await runGit(place, ['config', '--null', '--list']);
  if (!result.ok) throw gitFailure('read its settings', result);

  return result.stdout
    .split('\0')
    .filter(Boolean)
    .map((entry) => {
      const [key = '', ...lines] = entry.split('\n');
      return [key, lines.length > 0 ? lines.join('\n') : 'true'];
    });
}

export function valuesOf({ settings }: Checkout, key: string): string[] {
  return settings.filter(([name]) => name === key).map(([, value]) => value);
}

/** The commit that the project began with, which every clone of it has. */
export async function firstCommitOf({ top, isWhole }: Checkout): Promise<string | null> {
  const args = ['rev-list', '--first-parent', '--max-parents=0', 'HEAD', '--'];
  return isWhole ? askGit({ cwd: top }, ...args) : null;
}

/** False where that cannot be told. */
export async function isStrangerTo(checkout: Checkout, firstCommit: string): Promise<boolean> {
  if ((await firstCommitOf(checkout)) === null) return false;

  const place = { cwd: checkout.top };
  const roots = await askGit(place, 'rev-list', '--max-parents=0', '--all', 'HEAD', '--');
  return roots !== null && !roots.includes(firstCommit);
}
