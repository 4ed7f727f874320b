import type { Cache } from './cache';
import { valuesOf, type Checkout } from './checkout';
import { gitFailure } from './failures';
import { askGit, runGit, type Setting } from './run';

/** The project's settings that say who commits, and how they sign. */
const IDENTITY = /^(user|author|committer|gpg)\.|^commit\.gpgsign$/;

/** Whom `asTheUser` names: the author, and the committer if that is someone else. */
export function identityOf(checkout: Checkout): string {
  const people = ['author', 'committer'].map((role) => {
    const [name, email] = ['name', 'email'].map(
      (key) =>
        valuesOf(checkout, `${role}.${key}`).at(-1) ?? valuesOf(checkout, `user.${key}`).at(-1),
    );
    return `${name ?? ''} <${email ?? ''}>`.trim();
  });
  return [...new Set(people)].join(' and ');
}

/** The same commit by the user, for a host with rules on committers. It is signed if theirs are. */
export async function asTheUser(cache: Cache, checkout: Checkout, commit: string): Promise<string> {
  const identity = checkout.settings.filter(([key]) => IDENTITY.test(key));
  // Git would otherwise make an address of this machine's name.
  const noGuess: Setting = ['user.useConfigOnly', 'true'];
  const place = { ...cache, settings: [...cache.settings, ...identity, noGuess] };

  const signs = (await askGit(place, 'config', '--type=bool', 'commit.gpgSign')) === 'true';
  const parent = await askGit(place, 'log', '-1', '--no-show-signature', '--format=%P', commit);
  const message = await askGit(place, 'log', '-1', '--no-show-signature', '--format=%B', commit);

  const flags = [...(signs ? ['-S'] : []), ...(parent ? ['-p', parent] : [])];
  const result = await runGit(place, ['commit-tree', ...flags, `${commit}^{tree}`], {
    input: [message ?? ''],
  });
  if (!result.ok) throw gitFailure('commit as you', result);
  return result.stdout.trim();
}
