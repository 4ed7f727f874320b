import { setTimeout as sleep } from 'node:timers/promises';
import { writeJournal } from '@/server/config/journal';
import { shownCommand } from '@/server/config/shown-command';
import { LedgerError } from '@/server/errors';
import type { Caller } from '@/server/problems/caller';
import { plural } from '@/server/wording';
import { fetchAndReceive } from './fetch';
import type { Notice } from './notice';
import { movePosition, readPosition } from './position';
import { sendNew } from './send';
import { syncStatus, type SyncStatus } from './status';
import { readRemembered } from './target';
import { hintAtOtherNames, visitRemote, type ExchangeRequest, type Visit } from './visit';

const MOST_ATTEMPTS = 25;
const PAUSE_MS = 40;

export interface ExchangeReport extends Pick<
  SyncStatus,
  'unpushed' | 'pendingRedactions' | 'toDo'
> {
  /** Without credentials. */
  address: string;
  ref: string;
  received: number;
  sent: number;
  /** Events that the remote has and this ledger lacks. None after a sync. */
  waiting: number;
  /** Unless it is null, nothing was pushed: show it, and ask again with its digest. */
  notice: Notice | null;
  warnings: string[];
}

type Outcome = Pick<ExchangeReport, 'received' | 'sent' | 'waiting' | 'notice' | 'warnings'>;

export async function exchange(caller: Caller, request: ExchangeRequest): Promise<ExchangeReport> {
  const { project, store } = caller;

  await requireKnownRemote(caller, request);

  await store.pace?.step('Reaching the remote');
  return visitRemote(project, { ...request, signal: store.pace?.signal }, async (visit) => {
    const outcome = await fetchAndSend(caller, visit, request);

    await store.writeLocal((db) => movePosition(db, { lastExchangeAt: new Date().toISOString() }));
    const { unpushed, pendingRedactions, toDo } = await store.read((db) => syncStatus(db, project));
    const place = { address: visit.remote.address, ref: visit.ref };
    return { ...place, ...outcome, unpushed, pendingRedactions, toDo };
  });
}

/** A ledger that has lost its trust folder may have gone to a private remote, which `origin` is not. */
async function requireKnownRemote(
  { project, store }: Caller,
  { remote, mode }: ExchangeRequest,
): Promise<void> {
  if (remote ?? readRemembered(project).remote) return;
  if ((await store.read(readPosition)).seenCommit === null) return;

  const command = shownCommand(project, mode === 'sync' ? 'sync' : 'push', '--remote', 'REMOTE');
  throw new LedgerError(
    'not_configured',
    'This ledger has been shared before, but this folder does not know with which remote.',
    `Nothing was sent. Name it once, even if it is origin: ${command}`,
  );
}

/** A push that another overtakes starts again from the newer commit, so none is lost. */
async function fetchAndSend(
  caller: Caller,
  visit: Visit,
  request: ExchangeRequest,
): Promise<Outcome> {
  const { remote, target, ref } = visit;
  const warnings = new Set<string>();
  let received = 0;
  let listed = visit.ledgers.get(target.name) ?? null;

  for (let attempt = 1; attempt <= MOST_ATTEMPTS; attempt += 1) {
    await caller.store.pace?.step('Fetching');
    const fetched = await fetchAndReceive(caller, visit, listed, request);
    await noteInTrail(caller, visit, 'sync', fetched.events);
    received += fetched.events;
    for (const warning of fetched.warnings) warnings.add(warning);

    await caller.store.pace?.step('Pushing what is new');
    const sending = await sendNew(caller, visit, fetched, request);
    if ('sent' in sending) {
      const { sent, notice, heldBack } = sending;
      const act = request.mode === 'replace' ? 'replace' : 'push';
      await noteInTrail(caller, visit, act, sent);

      const hint = sent === 0 && hintAtOtherNames(caller.project, visit);
      if (hint) warnings.add(hint);
      if (heldBack > 0) warnings.add(`Held back until a job ends: ${plural(heldBack, 'event')}.`);

      const waiting = act === 'replace' && sent > 0 ? 0 : fetched.waiting;
      return { received, sent, waiting, notice, warnings: [...warnings] };
    }

    await sleep(PAUSE_MS * (1 + Math.random() * attempt));
    listed = (await remote.ledgers()).get(target.name) ?? null;
    if (sending.failure && listed === fetched.commit) throw sending.failure;
  }

  throw new LedgerError(
    'busy',
    `Other pushes to ${ref} came first ${MOST_ATTEMPTS} times in a row.`,
    'Nothing is lost. Try again.',
  );
}

async function noteInTrail(
  { project, origin }: Caller,
  { ref, remote }: Visit,
  act: ExchangeRequest['mode'],
  events: number,
): Promise<void> {
  if (events === 0) return;

  const verb = { sync: 'Received', push: 'Pushed', replace: 'Replaced its history with' }[act];
  await writeJournal(project.trustFolder, origin, [
    {
      action: `ledger:${act}`,
      subject: `${ref} at ${remote.address}`,
      reason: `${verb} ${plural(events, 'event')}.`,
    },
  ]);
}
