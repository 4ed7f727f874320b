import { withoutCredentials } from './address';
import type { Cache } from './cache';
import { gitFailure } from './failures';
import { askGit, runGit, type GitPlace, type GitResult, type Setting } from './run';

export const REF_PREFIX = 'refs/dlg/';

/** Git knows the remote by this name alone, so nothing that a person typed is ever an argument. */
const REMOTE = 'dlg-ledger';
const COPY = 'refs/fetched';
const ANSWER_TIMEOUT_MS = 60_000;

/** A git remote, as seen from the cache. */
export class Remote {
  private constructor(
    private readonly cache: Cache,
    private readonly place: GitPlace,
    /** Where a push really goes, after any `insteadOf`. Safe to show. */
    readonly address: string,
  ) {}

  /** `options` are those of a remote in git's settings, such as `url`. */
  static async at(cache: Cache, options: Setting[], signal?: AbortSignal): Promise<Remote> {
    const own = options.map(([key, value]): Setting => [`remote.${REMOTE}.${key}`, value]);
    const place = { ...cache, settings: [...cache.settings, ...own], signal };

    const listing = await runGit(place, ['remote', '--verbose']);
    const address = new RegExp(`^${REMOTE}\\t(.+) \\(push\\)$`, 'm').exec(listing.stdout)?.[1];
    if (!address) throw gitFailure('read the remote’s address', listing);
    return new Remote(cache, place, withoutCredentials(address));
  }

  /** The commit of each ledger there, by name. */
  async ledgers(): Promise<Map<string, string>> {
    const args = ['ls-remote', '--refs', REMOTE, `${REF_PREFIX}*`];
    const result = await runGit(this.place, args, { timeoutMs: ANSWER_TIMEOUT_MS });
    if (!result.ok) throw gitFailure(`reach ${this.address}`, result);

    const refs = result.stdout.matchAll(/^([0-9a-f]+)\trefs\/dlg\/(.+)$/gm);
    return new Map([...refs].map(([, commit = '', name = '']) => [name, commit]));
  }

  /** Brings the cache up to date with a ledger that was just listed, and returns its commit. */
  async fetch(name: string, listed: string | null): Promise<string | null> {
    const before = await this.#copy();
    if (before === listed) return listed;

    if (listed !== null) {
      const quietly = ['--quiet', '--no-tags', '--no-write-fetch-head', '--no-recurse-submodules'];
      const refspec = `+${REF_PREFIX}${name}:${COPY}`;
      const result = await runGit(this.place, ['fetch', ...quietly, REMOTE, refspec]);
      if (!result.ok) throw gitFailure(`fetch from ${this.address}`, result);
    }

    // A history is replaced to be rid of some text, which must not live on here.
    const now = listed && (await this.#copy());
    if (before && !(now && (await this.#descends(now, before)))) this.cache.isSpoilt = true;
    return now;
  }

  /** Moves the ref only if it is still at `lease`, or still absent. */
  async push(name: string, commit: string, lease: string | null): Promise<GitResult> {
    const ref = REF_PREFIX + name;
    const plainly = ['--quiet', '--no-verify', '--no-follow-tags', '--recurse-submodules=no'];
    const onCondition = `--force-with-lease=${ref}:${lease ?? ''}`;

    const args = ['push', ...plainly, onCondition, REMOTE, `${commit}:${ref}`];
    const result = await runGit(this.place, args);
    if (result.ok) {
      await askGit(this.cache, 'update-ref', COPY, commit);
      await askGit(this.cache, 'gc', '--auto', '--quiet');
    }
    return result;
  }

  async #descends(commit: string, ancestor: string): Promise<boolean> {
    return (await askGit(this.cache, 'merge-base', '--is-ancestor', ancestor, commit)) !== null;
  }

  #copy(): Promise<string | null> {
    return askGit(this.cache, 'rev-parse', '--quiet', '--verify', COPY);
  }
}
