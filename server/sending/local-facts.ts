import type { Sending } from '@/server/store/generated/client';
import { localFactsOf } from '@/server/store/log';
import type { Rows } from '@/server/store/rows';

/** The configuration that a sending started with, and keeps. */
export interface StartFacts {
  workdir: string;
  checks: string[];
  checkTimeoutMs: number;
  /** Null when it is sent by hand. */
  argv: string[] | null;
}

export interface CheckpointFacts {
  checkpoint: string;
}

export interface CheckpointPair {
  before: string;
  after: string;
}

export interface RestoreFacts {
  undo: CheckpointPair;
}

/** Each is null for a sending that was made in another copy of the ledger. */
export interface LocalFacts {
  start: StartFacts | null;
  before: string | null;
  after: string | null;
  undo: CheckpointPair | null;
}

export async function factsOf(db: Rows, sending: Sending): Promise<LocalFacts> {
  const of = async <Facts>(eventId: string | null): Promise<Facts | null> =>
    eventId === null ? null : localFactsOf<Facts>(db, eventId);

  return {
    start: await of<StartFacts>(sending.startEventId),
    before: (await of<CheckpointFacts>(sending.checkpointEventId))?.checkpoint ?? null,
    after: (await of<CheckpointFacts>(sending.changesEventId))?.checkpoint ?? null,
    undo: (await of<RestoreFacts>(sending.restoreEventId))?.undo ?? null,
  };
}
