import { hostname } from 'node:os';
import { LedgerError } from '@/server/errors';
import type { Caller } from '@/server/problems/caller';
import type { Origin } from '@/server/store/event';
import type { WorkLog } from '@/server/store/generated/client';
import type { Rows } from '@/server/store/rows';
import type { RowsTransaction } from '@/server/store/store';
import type { Details, Evidence } from './details';
import { appendEntry, contentDigestOf, logUidOf } from './entry';
import type { Entry, EntryData, EntryType } from './entry';
import { checkEvidence } from './evidence';
import { findLog, requireLog } from './find';
import { requireAllowed } from './rules';
import { vocabularyOf } from './vocabulary';
import { worktreeOf } from './worktree';

/** What every write may say about itself. */
export interface Writing {
  /** The log's slug. */
  log?: string;
  message: string;
  as?: string;
  idempotencyKey?: string;
  evidence?: string[];
  /** The writing process, which may not be this one. */
  process?: { cwd?: string; pid?: number; harness?: string };
}

export interface Written {
  /** Also a cursor. */
  id: string;
  log: string;
  /** An earlier write had this idempotency key, and `id` is that one's. */
  repeated: boolean;
  evidence: Evidence[];
}

/** A named writer is never the person, even in a script that holds the person's key. */
const AN_AGENT: Partial<Origin> = { actor: 'agent', authority: 'agent', key: undefined };

/** The one way in for commands. Files and git are read before the ledger is locked. */
export async function writeEntry(
  { project, store, origin }: Caller,
  { log: slug, message, as, idempotencyKey, evidence: refs = [], process }: Writing,
  content: { type: EntryType; data?: EntryData; details?: Details },
): Promise<Written> {
  const { branch, commit, ...worktree } = await worktreeOf(project, process?.cwd);
  const evidence = await checkEvidence(worktree, refs);
  const provenance = { branch, commit, harness: process?.harness };

  const entry: Entry = {
    type: content.type,
    data: content.data ?? {},
    text: message,
    details: { as, idempotencyKey, ...content.details, evidence, ...provenance },
  };
  const circumstances = {
    origin: as === undefined ? undefined : AN_AGENT,
    local: { host: hostname(), cwd: process?.cwd, pid: process?.pid },
  };

  return store.writeRows(origin, async (tx) => {
    const lookup = { db: tx.rows, project };
    if (entry.type === 'create' && slug && !(await findLog(tx.rows, slug))) {
      const id = await appendEntry(tx, logUidOf(slug), entry, circumstances);
      return { id, log: slug, repeated: false, evidence };
    }

    const log = await requireLog(lookup, slug);
    const earlier = await earlierWrite(tx.rows, log, entry);
    if (earlier) return { id: earlier, log: log.slug, repeated: true, evidence };

    await requireAllowed(lookup, log, entry);
    if (log.entries === 0) await createPromised(tx, log);
    const id = await appendEntry(tx, log.uid, entry, circumstances);
    return { id, log: log.slug, repeated: false, evidence };
  });
}

async function earlierWrite(db: Rows, log: WorkLog, entry: Entry): Promise<string | null> {
  const { idempotencyKey } = entry.details;
  if (idempotencyKey === undefined) return null;

  const earlier = await db.logEntry.findMany({
    where: { logUid: log.uid, idempotencyKey },
    orderBy: { position: 'asc' },
    select: { id: true, digest: true },
  });
  const digest = contentDigestOf(entry);
  const same = earlier.find((each) => each.digest === digest);
  if (same || earlier.length === 0) return same?.id ?? null;

  throw new LedgerError(
    'refused',
    `The idempotency key ${idempotencyKey} belongs to entry ${earlier[0]?.id}, which says something else.`,
    'Repeat that write exactly, or give this one a key of its own.',
  );
}

function createPromised(tx: RowsTransaction, log: WorkLog): Promise<string> {
  const entry: Entry = {
    type: 'create',
    data: { problem: log.problemUid ?? undefined },
    text: log.scope,
    details: { slug: log.slug, vocabulary: vocabularyOf(log) },
  };
  return appendEntry(tx, log.uid, entry, {
    origin: { actor: 'dlg', authority: 'dlg', key: undefined },
  });
}
