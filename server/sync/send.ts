import { writeJournal } from '@/server/config/journal';
import { shownCommand } from '@/server/config/shown-command';
import { LedgerError } from '@/server/errors';
import type { Caller } from '@/server/problems/caller';
import type { Db } from '@/server/store/db';
import { plural } from '@/server/wording';
import type { Fetched } from './fetch';
import { firstCommitOf } from './git/checkout';
import { gitFailure } from './git/failures';
import { asTheUser, identityOf } from './git/identity';
import { noticeFor, type Notice, type Occasion } from './notice';
import { isRedactedSince, planOutgoing, recordsOf, type Outgoing } from './outgoing';
import { forgetPosition, markShared, movePosition, readPosition } from './position';
import { commitSegments, emptyManifest } from './segments';
import { readRemembered, remember } from './target';
import type { ExchangeRequest, Visit } from './visit';
import { withholding } from './withhold';

export type Sending =
  | { sent: number; heldBack: number; notice: Notice | null }
  /** It did not go through. The failure counts only if no other push came in between. */
  | { failure: LedgerError | null };

/** One attempt to add what the remote lacks to the commit that was just fetched, or to replace it. */
export async function sendNew(
  caller: Caller,
  visit: Visit,
  fetched: Fetched,
  request: ExchangeRequest,
): Promise<Sending> {
  const { project, store } = caller;
  const { cache, checkout, remote, target, ref, asMe } = visit;
  const everything = request.mode === 'replace';

  const outgoing = await withholding(store, (db) => planOutgoing(db, { everything }));
  const { events, heldBack } = outgoing;
  if (everything) requireNothingLost(caller, fetched, request);
  if (events.length === 0) return { sent: 0, heldBack, notice: null };

  const place = `${remote.address} ${ref}`;
  const notice = await noticeFor(caller, outgoing, {
    address: remote.address,
    ref,
    identity: asMe ? identityOf(checkout) : undefined,
    isFirstPush: fetched.commit === null || readRemembered(project).agreedTo !== place,
    replaces: everything ? replacementOf(fetched) : undefined,
  });
  if (notice && notice.digest !== request.confirm) return { sent: 0, heldBack, notice };
  await remember(project, { name: target.name, agreedTo: place });

  const base = everything ? null : fetched.manifest;
  const manifest = base ?? emptyManifest(await firstCommitOf(checkout));
  const parent = base && fetched.commit;

  const plain = await commitSegments(cache, parent, manifest, recordsOf(store.file, outgoing));
  const commit = asMe ? await asTheUser(cache, checkout, plain) : plain;
  if (await store.read((db) => isRedactedSince(db, outgoing))) return { failure: null };

  const result = await remote
    .push(target.name, commit, fetched.commit)
    .catch(async (error: unknown) => {
      await noteIfStopped(caller, visit, events.length);
      throw error;
    });
  if (!result.ok) return { failure: gitFailure(`push to ${remote.address}`, result) };
  // The remote has it now, so the ledger and its trail must learn that.
  store.pace?.mustFinish();
  cache.isSpoilt ||= everything;

  await store.writeLocal((db) => notePush(db, outgoing, parent, commit));
  return { sent: events.length, heldBack, notice: null };
}

/** Git may have been ended after the remote had taken the push. */
async function noteIfStopped(
  { project, origin, store }: Caller,
  { ref, remote }: Visit,
  events: number,
): Promise<void> {
  if (!store.pace?.isStopped) return;

  const reason = `A push of ${plural(events, 'event')} was stopped, and may have arrived.`;
  await writeJournal(project.trustFolder, origin, [
    { action: 'ledger:push', subject: `${ref} at ${remote.address}`, reason },
  ]);
}

/** If a crash comes first, the next exchange finds these events on the remote. */
async function notePush(
  db: Db,
  { events, numbersShared, redactsPushedText }: Outgoing,
  parent: string | null,
  commit: string,
): Promise<void> {
  if (parent === null) await forgetPosition(db);
  const { mergedCommit, holdsRedacted } = await readPosition(db);

  await markShared(db, new Set(events.map(({ id }) => id)));
  await movePosition(db, {
    seenCommit: commit,
    mergedCommit: mergedCommit === parent ? commit : mergedCommit,
    numbersShared,
    holdsRedacted: holdsRedacted || redactsPushedText,
  });
}

function replacementOf({ commit, manifest, waiting }: Fetched): Occasion['replaces'] {
  return { commit, dropped: commit && !manifest ? 'unknown' : waiting };
}

function requireNothingLost(
  { project }: Caller,
  { waiting }: Fetched,
  { discard }: ExchangeRequest,
): void {
  if (waiting === 0 || discard) return;

  throw new LedgerError(
    'refused',
    `The remote has ${plural(waiting, 'event')} that this ledger lacks.`,
    `Take them in first: ${shownCommand(project, 'sync')}\nTo drop them instead, add --discard.`,
  );
}
