import { messageOf } from '@/server/errors';
import { mergeRivalRedactions, settleRedactions } from './arriving-redactions';
import type { Connection } from './connection';
import { foldArrivals, refoldStreams } from './fold';
import { Intake } from './intake';
import { checkEvent, checkNumber, unsound, type PortableNumber } from './portable';
import type { Projection } from './projection';
import { isStorageError } from './storage-errors';
import { inBulk } from './text-indexes';

/** A `PortableEvent` or `PortableNumber`, not yet checked. `place` is for errors: "Line 12". */
export interface Arrival {
  place: string;
  kind: 'event' | 'number';
  value: unknown;
}

/** Parents come before their children, unless the ledger already has them. */
export type Arrivals = AsyncIterable<Arrival> | Iterable<Arrival>;

export interface Merged {
  added: number;
  alreadyHere: number;
  /** The streams that gained events, in order of arrival. */
  streams: { stream: string; isNew: boolean }[];
  /** The events that are kept, but that the fold does not apply since this merge. */
  notApplied: number;
  /** A text was stored and then masked, so its words must be purged from the file. */
  textRemoved: boolean;
}

/**
 * Adds the events that this ledger lacks, and folds their streams. The result depends only on
 * which events the ledger then has. Throws at the first thing that is unsound, naming its place.
 */
export async function union(
  connection: Connection,
  projections: Projection[],
  arrivals: Arrivals,
): Promise<Merged> {
  const db = connection.rows;
  const intake = new Intake(db);
  const numbers: PortableNumber[] = [];

  for await (const { place, kind, value } of arrivals) {
    await connection.pace?.step('Reading events', intake.added + intake.alreadyHere);
    if (kind === 'number') numbers.push(checkNumber(place, value));
    else await intake.add(place, checkEvent(projections, place, value));
  }
  await intake.flush();
  adoptNumbers(connection, numbers);
  const masked = await settleRedactions(db, intake);

  const streams: Merged['streams'] = [];
  let notApplied = 0;
  await inBulk(connection, intake.added, async () => {
    for (const [stream, place] of intake.streams) {
      await connection.pace?.step('Adding the events', streams.length, intake.streams.size);
      const isNew = (await db.head.count({ where: { stream } })) === 0;
      const folded = foldArrivals(connection, projections, stream, intake.lastSeqBefore);
      notApplied += await folded.catch((error: unknown) => {
        if (isStorageError(error)) throw error;
        throw unsound(place, `the events of ${stream} do not fit together (${messageOf(error)})`);
      });
      streams.push({ stream, isNew });
    }
  });

  const merged = await mergeRivalRedactions(db, projections, intake);
  await refoldStreams(connection, projections, merged);

  const { added, alreadyHere } = intake;
  return { added, alreadyHere, streams, notApplied, textRemoved: masked || merged.length > 0 };
}

/** Each thing keeps its number if that is free here. The fold gives the others the next ones. */
function adoptNumbers(connection: Connection, numbers: PortableNumber[]): void {
  const adopt = connection.prepare(
    'INSERT OR IGNORE INTO Numbering (uid, kind, number) VALUES (?, ?, ?)',
  );
  for (const { uid, kind, number } of numbers) adopt.run(uid, kind, number);
}
