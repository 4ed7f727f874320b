import { Mutex } from 'async-mutex';
import type { Project } from '@/server/config/project';
import { Connection } from '@/server/store/connection';
import { Database } from '@/server/store/sqlite/database';
import type { Store } from '@/server/store/store';
import { inodeOf } from './catalogue';
import { advanced, readKeptHead, startingHead, writeKeptHead } from './kept-head';

const POLL_MS = 1_000;

/** Moves the kept head along with the log, whoever writes to it. Returns the way to stop. */
export function keepHead(project: Project, store: Pick<Store, 'onAppend'>): () => Promise<void> {
  const database = new Database(project.ledgerFile, { fileMustExist: true });
  const inode = inodeOf(project.ledgerFile);
  const turn = new Mutex();
  let isWaiting = false;

  // The first read opens the write-ahead log, which must be this file's.
  database.pragma('schema_version');

  async function advance(): Promise<void> {
    isWaiting = false;
    const kept = readKeptHead(project);
    if (kept === 'damaged' || kept === 'outOfReach') return;
    // The head now belongs to whichever ledger has taken this one's place.
    if (inodeOf(project.ledgerFile) !== inode) return;

    const from = kept === 'none' ? startingHead('first', null) : kept;
    const head = advanced(new Connection(database), from);
    if (head.seq > from.seq) await writeKeptHead(project, head);
  }

  function advanceSoon(): void {
    if (isWaiting) return;
    isWaiting = true;
    // An agent's sandbox cannot write the trust folder. Verifying says how far the head reaches.
    turn.runExclusive(advance).catch(() => undefined);
  }

  const timer = setInterval(advanceSoon, POLL_MS).unref();
  const stopListening = store.onAppend(advanceSoon);

  return async () => {
    clearInterval(timer);
    stopListening();
    advanceSoon();
    await turn.runExclusive(() => database.close());
  };
}

/**
 * For a ledger that the person has restored or replaced, and that need not contain the old head.
 * The new head records that this happened, and verifying reports it.
 */
export async function restartHead(
  project: Project,
  reason: 'restored' | 'replaced',
): Promise<void> {
  const old = readKeptHead(project);
  if (old === 'none' && reason === 'replaced') return;

  const eventsBefore = typeof old === 'string' ? null : old.seq || old.eventsBefore;
  const head = startingHead(reason, eventsBefore);
  if (reason === 'replaced') return writeKeptHead(project, head);

  const database = new Database(project.ledgerFile, { fileMustExist: true });
  try {
    await writeKeptHead(project, advanced(new Connection(database), head));
  } finally {
    database.close();
  }
}
