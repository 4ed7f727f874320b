import type { Project } from '@/server/config/project';
import { shownCommand } from '@/server/config/shown-command';
import { withCache, type Cache } from './git/cache';
import { readCheckout, type Checkout } from './git/checkout';
import { REF_PREFIX, Remote } from './git/remote';
import { readRemembered, remember, resolveTarget, type Target, type TargetChoice } from './target';

export interface ExchangeRequest extends TargetChoice {
  /** `sync` merges and then pushes. `push` only pushes. `replace` pushes a new history. */
  mode: 'sync' | 'push' | 'replace';
  /** The digest of the notice that the person has agreed to. */
  confirm?: string;
  /** With `replace`: go ahead although the remote has events that this ledger lacks. */
  discard?: boolean;
  /** Aborted when the caller has gone. Whatever has not reached the remote by then stays here. */
  signal?: AbortSignal;
}

const MOST_NAMES_LISTED = 10;

/** One project's turn with its remote. */
export interface Visit {
  checkout: Checkout;
  target: Target;
  cache: Cache;
  remote: Remote;
  ref: string;
  /** Commits carry the user's git identity. */
  asMe: boolean;
  /** The commit of each ledger there, by name, as the visit began. */
  ledgers: Map<string, string>;
}

/** It needs no ledger, so a clone can look before it has one. */
export async function visitRemote<T>(
  project: Project,
  choice: TargetChoice & Pick<ExchangeRequest, 'signal'>,
  work: (visit: Visit) => Promise<T>,
): Promise<T> {
  const checkout = await readCheckout(project.root);
  const target = resolveTarget(project, checkout, choice);

  return withCache(
    project,
    checkout,
    async (cache) => {
      const remote = await Remote.at(cache, target.options, choice.signal);
      const ledgers = await remote.ledgers();
      // Consent to be named at one address says nothing of the next, whatever the remote is called.
      const asMe = choice.asMe ?? readRemembered(project).namedAt === remote.address;

      // Only now that it has answered, so that a mistyped address replaces nothing.
      await remember(project, {
        remote: target.remote,
        namedAt: asMe ? remote.address : undefined,
        ...(choice.name && { name: choice.name }),
      });
      const ref = REF_PREFIX + target.name;
      return work({ checkout, target, cache, remote, ref, asMe, ledgers });
    },
    choice.signal,
  );
}

/** Null unless the remote has ledgers, and none of them is under this name. */
export function hintAtOtherNames(project: Project, visit: Visit): string | null {
  const { checkout, ledgers, target } = visit;
  if (ledgers.size === 0 || ledgers.has(target.name)) return null;

  // Choosing its name here would put the whole repository's ledger in a subfolder.
  const depth = checkout.prefix.split('/').filter(Boolean).length;
  const nameAtTop = target.name.split('+').slice(0, -depth).join('+');
  if (ledgers.has(nameAtTop)) {
    const atTop = shownCommand({ ...project, root: checkout.top }, 'sync');
    return `Your ledger there belongs to the top of the repository. Fetch it with \`${atTop}\``;
  }

  const names = [...ledgers.keys()].slice(0, MOST_NAMES_LISTED).join(', ');
  const more = ledgers.size > MOST_NAMES_LISTED ? ' and others' : '';
  const choose = shownCommand(project, 'sync', '--name', 'NAME');
  return `The remote has no ledger named ${target.name}, but it has: ${names}${more}. If one of those is yours, choose it with \`${choose}\``;
}
