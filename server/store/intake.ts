import { MEBIBYTE } from '@/server/limits';
import type { Prisma } from './generated/client';
import { nextInChain } from './hashes';
import { toEventRow } from './log';
import { unsound, type PortableEvent } from './portable';
import { textRedacted, type TextAddress } from './redaction';
import type { Rows } from './rows';

const BATCH_EVENTS = 250;
const BATCH_CHARACTERS = 8 * MEBIBYTE;

type Known = Map<string, { stream: string; depth: number }>;

/** Writes arriving events to the log in batches, so that memory does not grow with their texts. */
export class Intake {
  added = 0;
  alreadyHere = 0;
  /** Each stream that has gained events, with the place of the first. */
  readonly streams = new Map<string, string>();
  /** The place of each tombstone that was added, by its id. */
  readonly tombstones = new Map<string, string>();
  /** The texts that events came without. */
  readonly lacking: (TextAddress & { place: string })[] = [];
  /** Every event with a higher `seq` has been added by this intake. */
  lastSeqBefore = 0;

  #batch: { place: string; portable: PortableEvent }[] = [];
  #characters = 0;

  constructor(private readonly db: Rows) {}

  async add(place: string, portable: PortableEvent): Promise<void> {
    this.#batch.push({ place, portable });
    for (const { body } of Object.values(portable.texts)) this.#characters += body.length;

    if (this.#batch.length >= BATCH_EVENTS || this.#characters >= BATCH_CHARACTERS) {
      await this.flush();
    }
  }

  async flush(): Promise<void> {
    const known = await this.#knownToBatch();
    const last = await this.db.event.findFirst({
      orderBy: { seq: 'desc' },
      select: { seq: true, chain: true },
    });
    if (this.added === 0) this.lastSeqBefore = last?.seq ?? 0;

    const events: Prisma.EventCreateManyInput[] = [];
    const texts: Prisma.TextCreateManyInput[] = [];

    for (const { place, portable } of this.#batch) {
      const { event, texts: salted } = portable;
      const { id, stream } = event;
      for (const name of Object.keys(event.texts)) {
        if (!Object.hasOwn(salted, name)) this.lacking.push({ place, eventId: id, name });
      }
      if (known.has(id)) continue;

      const depth = depthOf(place, event, known);
      known.set(id, { stream, depth });
      if (!this.streams.has(stream)) this.streams.set(stream, place);
      if (event.type === textRedacted.type) this.tombstones.set(id, place);

      const chain = nextInChain((events.at(-1) ?? last)?.chain ?? '', id);
      events.push(toEventRow(event, { id, depth, chain, arrived: true }));
      for (const [name, { salt, body }] of Object.entries(salted)) {
        texts.push({ eventId: id, name, salt, body });
      }
    }
    await this.db.event.createMany({ data: events });
    await this.db.text.createMany({ data: texts });

    this.added += events.length;
    this.alreadyHere += this.#batch.length - events.length;
    this.#batch = [];
    this.#characters = 0;
  }

  /** Those of the batch's events and their parents that the ledger has. */
  async #knownToBatch(): Promise<Known> {
    const ids = new Set<string>();
    for (const { portable } of this.#batch) {
      for (const id of [portable.event.id, ...portable.event.parents]) ids.add(id);
    }
    const rows = await this.db.event.findMany({
      where: { id: { in: [...ids] } },
      select: { id: true, stream: true, depth: true },
    });
    return new Map(rows.map(({ id, ...row }) => [id, row]));
  }
}

function depthOf(place: string, { stream, parents }: PortableEvent['event'], known: Known): number {
  return parents.reduce((depth, id) => {
    const parent = known.get(id);
    if (parent?.stream === stream) return Math.max(depth, parent.depth + 1);
    throw unsound(place, `the event follows ${id.slice(0, 12)}, which is missing from its stream`);
  }, 1);
}
