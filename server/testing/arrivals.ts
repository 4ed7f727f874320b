import fc from 'fast-check';
import { expect } from 'vitest';
import { Connection } from '@/server/store/connection';
import { MIGRATIONS } from '@/server/store/migrations';
import type { PortableEvent } from '@/server/store/portable';
import { scanEventsAfter } from '@/server/store/scan';
import { Database } from '@/server/store/sqlite/database';
import { union } from '@/server/store/union';
import type { TestLedger } from './ledger';
import { sharedRecordIn } from './tables';

const MOST_BATCHES = 4;

/**
 * A model of merging, with the real folds and charts but no disk, git or commands. Each case takes
 * a part of one stream that several clones wrote to, and lets it arrive in another order and in
 * other batches. That must leave the rows that one fold of the same events does.
 */
export async function expectAnyArrivalToFoldAlike(
  { store }: TestLedger,
  runs: { seed: number; numRuns: number },
): Promise<void> {
  const database = new Database(':memory:');
  database.exec(MIGRATIONS.join('\n'));
  const connection = new Connection(database);

  async function recordAfter(batches: PortableEvent[][]): Promise<object> {
    database.exec('BEGIN');
    try {
      for (const batch of batches) {
        const arrivals = batch.map((value) => ({ place: 'Event', kind: 'event' as const, value }));
        await union(connection, store.projections, arrivals);
      }
      return sharedRecordIn((sql) => connection.prepare<Record<string, unknown>>(sql).all());
    } finally {
      database.exec('ROLLBACK');
    }
  }

  const events = [...scanEventsAfter(store.file, 0)].map(({ portable }) => portable);
  const property = fc.asyncProperty(batchesOf(events), async (batches) => {
    const arrived = events.filter((event) => batches.flat().includes(event));
    expect(await recordAfter(batches)).toEqual(await recordAfter([arrived]));
  });
  await fc.assert(property, { ...runs, endOnFailure: true }).finally(() => database.close());
}

function batchesOf(events: PortableEvent[]): fc.Arbitrary<PortableEvent[][]> {
  // A stream is chosen as often as it forks.
  const forks = events.filter(({ event }, index) =>
    events
      .slice(0, index)
      .some((other) => other.event.parents.some((id) => event.parents.includes(id))),
  );

  return fc.constantFrom(...forks).chain((fork) => {
    const stream = events.filter(({ event }) => event.stream === fork.event.stream);
    const turns = fc.array(fc.nat(5), { minLength: stream.length, maxLength: stream.length });
    const ends = fc.uniqueArray(fc.integer({ min: 1, max: stream.length }), {
      minLength: 2,
      maxLength: MOST_BATCHES,
    });

    return fc.noBias(fc.tuple(turns, ends)).map(([taken, cuts]) => {
      const ordered = parentsFirst(stream, taken);
      return cuts
        .toSorted((a, b) => a - b)
        .map((end, index, all) => ordered.slice(all[index - 1] ?? 0, end));
    });
  });
}

/** Each turn chooses among the events whose parents have arrived. */
function parentsFirst(events: PortableEvent[], turns: number[]): PortableEvent[] {
  const arrived = new Map<string, PortableEvent>();
  for (const turn of turns) {
    const ready = events.filter(
      ({ event }) => !arrived.has(event.id) && event.parents.every((id) => arrived.has(id)),
    );
    const next = ready[turn % ready.length];
    if (next) arrived.set(next.event.id, next);
  }
  return [...arrived.values()];
}
