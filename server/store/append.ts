import { LedgerError } from '@/server/errors';
import type { Envelope, EventType, LoggedEvent, Origin } from './event';
import { Folding } from './folding';
import { idOf, nextInChain, saltedDigest } from './hashes';
import { toEventRow } from './log';
import type { Projection } from './projection';
import type { Rows } from './rows';

export type Draft<Data, TextName extends string> = {
  stream: string;
  data: Data;
  /** In place of parts of the transaction's origin. */
  origin?: Partial<Origin>;
  /** For an import: when it happened in the source. */
  at?: string;
  /** Commands, pids and absolute paths: kept on this machine, outside the hash. */
  local?: object;
} & ([TextName] extends [never] ? { texts?: undefined } : { texts: Record<TextName, string> });

/** The only write path. Throws, with the guard's reason, if a chart refuses the event. */
export async function append<Data, TextName extends string>(
  db: Rows,
  projections: Projection[],
  origin: Origin,
  eventType: EventType<Data, TextName>,
  draft: Draft<Data, TextName>,
): Promise<LoggedEvent<Data, TextName>> {
  const { stream } = draft;
  const heads = await db.head.findMany({ where: { stream }, orderBy: { eventId: 'asc' } });
  const bodies = wellFormed(draft.texts ?? {}) as Record<TextName, string>;
  const texts = eventType.texts.map((name) => ({ name, ...saltedDigest(bodies[name]) }));

  const envelope: Envelope<Data> = {
    ...origin,
    ...draft.origin,
    version: eventType.version,
    type: eventType.type,
    stream,
    at: draft.at ?? new Date().toISOString(),
    parents: heads.map((head) => head.eventId),
    data: eventType.data.parse(draft.data),
    texts: Object.fromEntries(texts.map(({ name, digest }) => [name, digest])),
  };
  const id = idOf(envelope);
  const depth = Math.max(0, ...heads.map((head) => head.depth)) + 1;
  const event = { ...envelope, id, depth, texts: bodies };

  const folding = new Folding(db, projections, stream);
  const refusal = await folding.take(event);
  if (refusal) throw new LedgerError(refusal.code ?? 'refused', refusal.reason, refusal.fix);
  await folding.save();

  await insertEvent(db, envelope, id, depth);
  if (texts.length > 0) {
    await db.text.createMany({
      data: texts.map(({ name, salt }) => ({ eventId: id, name, salt, body: bodies[name] })),
    });
  }
  if (draft.local) {
    await db.localFacts.createMany({ data: { eventId: id, json: JSON.stringify(draft.local) } });
  }

  await db.head.deleteMany({ where: { stream } });
  await db.head.createMany({ data: { stream, eventId: id, depth } });
  return event;
}

/** Half a surrogate pair cannot be stored as it is, and would then no longer match its digest. */
function wellFormed(texts: Record<string, string>): Record<string, string> {
  return Object.fromEntries(
    Object.entries(texts).map(([name, body]) => [name, body.toWellFormed()]),
  );
}

async function insertEvent(db: Rows, envelope: Envelope, id: string, depth: number): Promise<void> {
  const last = await db.event.findFirst({ orderBy: { seq: 'desc' }, select: { chain: true } });
  const chain = nextInChain(last?.chain ?? '', id);
  const arrived = envelope.channel === 'import';
  await db.event.createMany({ data: toEventRow(envelope, { id, depth, chain, arrived }) });
}
