import { takeCheckpoint } from '@/server/checkpoints/capture';
import { compareCheckpoints, type Comparison } from '@/server/checkpoints/compare';
import { LedgerError } from '@/server/errors';
import type { Caller } from '@/server/problems/caller';
import { fromJson, type Db } from '@/server/store/db';
import type { Sending } from '@/server/store/generated/client';
import { textOf } from '@/server/store/log';
import { appendToEach, batchOf, type Batch } from './batch';
import { changesRecorded, sendingCheckpointed } from './events';
import { factsOf, type CheckpointFacts } from './local-facts';

export type ChangeSummary = Omit<Comparison, 'diff'>;

/** Throws if none can be taken, unless the person has accepted that. */
export async function checkpointBefore(
  { project, store, origin }: Caller,
  batch: Batch,
  { workdir, acceptNoRevert }: { workdir: string; acceptNoRevert?: boolean },
): Promise<void> {
  const checkpoint = await takeCheckpoint(project, workdir).catch((error: unknown) => {
    if (!(error instanceof LedgerError)) throw error;
    if (acceptNoRevert) return null;
    throw withoutCheckpoint(error);
  });
  if (!checkpoint) return;

  await store.write(origin, (tx) =>
    appendToEach(tx, batch, sendingCheckpointed, {
      data: {},
      texts: { branch: checkpoint.branch ?? '', commit: checkpoint.commit ?? '' },
      local: { checkpoint: checkpoint.id } satisfies CheckpointFacts,
    }),
  );
}

function withoutCheckpoint({ code, message, fix }: LedgerError): LedgerError {
  return new LedgerError(
    code,
    `Nothing was sent. ${message}`,
    `${fix} Or send it again, and accept that there will be no revert.`,
  );
}

/** Takes the second checkpoint and records the diff, once, if there was a first. */
export async function recordChanges(
  { project, store, origin }: Caller,
  sendingId: number,
): Promise<void> {
  const batch = await store.read((db) => batchOf(db, sendingId));
  const { start, before, after } = await store.read((db) => factsOf(db, batch[0]));
  if (!start || !before || after) return;

  const { id } = await takeCheckpoint(project, start.workdir, { rulesOf: before });
  const { diff, ...summary } = await compareCheckpoints(project, before, id);

  await store.write(origin, (tx) =>
    appendToEach(tx, batch, changesRecorded, {
      data: {},
      texts: { diff, summary: JSON.stringify(summary) },
      local: { checkpoint: id } satisfies CheckpointFacts,
    }),
  );
}

export async function changesOf(
  db: Db,
  { changesEventId }: Sending,
): Promise<ChangeSummary | null> {
  return changesEventId ? fromJson(await textOf(db, changesEventId, 'summary')) : null;
}

export async function diffOf(db: Db, { changesEventId }: Sending): Promise<string> {
  return changesEventId ? textOf(db, changesEventId, 'diff') : '';
}
