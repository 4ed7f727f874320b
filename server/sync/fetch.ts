import { shownCommand } from '@/server/config/shown-command';
import { LedgerError } from '@/server/errors';
import type { Caller } from '@/server/problems/caller';
import { isStrangerTo } from './git/checkout';
import { receive, type Received } from './receive';
import { readManifest, type Manifest } from './segments';
import { readRemembered, remember } from './target';
import type { ExchangeRequest, Visit } from './visit';

export interface Fetched extends Omit<Received, 'wasRewritten'> {
  /** Null if the remote has no such ledger. */
  commit: string | null;
  /** Null too if that is unreadable, and about to be discarded. */
  manifest: Manifest | null;
}

/** The network comes first, so that the ledger is locked only for local work. */
export async function fetchAndReceive(
  caller: Caller,
  visit: Visit,
  listed: string | null,
  { mode, discard }: ExchangeRequest,
): Promise<Fetched> {
  const { cache, remote, target, ref } = visit;
  const commit = await remote.fetch(target.name, listed);

  try {
    const manifest = commit === null ? null : await readManifest(cache, commit);
    if (manifest) await requireSameProject(caller, visit, manifest);

    const merge = mode === 'sync';
    const { wasRewritten, ...received } = await receive(caller, cache, commit, { merge });
    if (commit) await remember(caller.project, { name: target.name });

    const change = commit ? 'has another history than the one seen last' : 'is not there';
    const news = wasRewritten ? [`${ref} ${change}. Nothing is removed from this ledger.`] : [];
    return { ...received, commit, manifest, warnings: [...news, ...received.warnings] };
  } catch (error) {
    if (!(error instanceof LedgerError) || error.code !== 'invalid_input') throw error;
    if (mode === 'replace' && discard) {
      return { commit, manifest: null, events: 0, waiting: 0, warnings: [] };
    }

    const replace = shownCommand(caller.project, 'push', '--replace', '--discard');
    throw new LedgerError(
      'invalid_input',
      `${ref} at ${remote.address} was refused. ${error.message}`,
      `Nothing was changed. If a newer release wrote it, update Decision Ledger. Otherwise replace it, from the clone with the fullest ledger: ${replace}`,
    );
  }
}

/** One private remote may serve several projects, whose ledgers a merge would mix for good. */
async function requireSameProject(
  { project }: Caller,
  { checkout, target, ref }: Visit,
  manifest: Manifest,
): Promise<void> {
  const isChosen = readRemembered(project).name === target.name;
  if (isChosen || !manifest.project || !(await isStrangerTo(checkout, manifest.project))) return;

  const another = shownCommand(project, 'sync', '--name', `${target.name}+PROJECT`);
  throw new LedgerError(
    'refused',
    `${ref} holds the ledger of a project with another git history.`,
    `Give this ledger a name of its own: ${another}\nTo merge the two all the same, add: --name ${target.name}`,
  );
}
