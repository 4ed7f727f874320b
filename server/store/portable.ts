import { z } from 'zod';
import { AUTHORITIES, created } from '@/machines/chart';
import { LedgerError } from '@/server/errors';
import { CHANNELS, type Envelope, type EventType } from './event';
import { digestOf, matchesItsId } from './hashes';
import { projectionsOf, typeOf, type Projection } from './projection';
import { textRedacted } from './redaction';

const hash = z.string().regex(/^[0-9a-f]{64}$/, 'must be a SHA-256 hash');

const portableEvent = z.object({
  event: z.strictObject({
    id: hash,
    version: z.int(),
    type: z.string(),
    stream: z.string().regex(/^\w+:.{1,100}$/),
    at: z.iso.datetime(),
    actor: z.string(),
    authority: z.enum(AUTHORITIES),
    channel: z.enum(CHANNELS),
    key: z.string().optional(),
    correlation: z.string().optional(),
    parents: z.array(hash),
    data: z.unknown(),
    texts: z.record(z.string(), hash),
  }),
  texts: z.record(z.string(), z.object({ salt: z.string(), body: z.string() })),
});

const portableNumber = z.object({
  uid: created.uid,
  kind: z.string().max(40),
  number: z.int32().positive(),
});

/**
 * An event as it travels between copies of a ledger: with its id, and its salted texts.
 * A text that a tombstone removes is left out.
 */
export interface PortableEvent {
  event: Envelope & { id: string };
  texts: Record<string, { salt: string; body: string }>;
}

export type PortableNumber = z.infer<typeof portableNumber>;

export function unsound(place: string, cause: string): LedgerError {
  return new LedgerError(
    'invalid_input',
    `${place} is not valid: ${cause}.`,
    'Nothing was changed. Make a new export at the source, and use it without editing it.',
  );
}

export function checkNumber(place: string, value: unknown): PortableNumber {
  return parse(place, portableNumber, value);
}

/** Trusts nothing: the data must fit the type, and the id and every digest are computed afresh. */
export function checkEvent(
  projections: Projection[],
  place: string,
  value: unknown,
): PortableEvent {
  const { event, texts } = parse(place, portableEvent, value);
  const eventType = shapeOf(projections, place, event);

  // In place, since zod has made a copy, and V8 is slow to make one with other keys.
  event.data = parse(place, eventType.data, event.data);
  if (!matchesItsId(event)) throw unsound(place, 'the event does not match its id');

  const isExpected = (name: string): boolean => eventType.texts.includes(name);
  const names = Object.keys(event.texts);
  // Whether a text may be missing is known only once the whole batch has arrived.
  if (
    names.length !== eventType.texts.length ||
    ![...names, ...Object.keys(texts)].every(isExpected)
  ) {
    const expected = eventType.texts.toSorted().join(', ');
    throw unsound(place, `the texts of ${event.type} must be: ${expected || 'none'}`);
  }
  for (const [name, text] of Object.entries(texts)) {
    if (!text.body.isWellFormed() || digestOf(text) !== event.texts[name]) {
      throw unsound(place, `the text "${name}" does not match its digest`);
    }
  }
  return { event, texts };
}

/** An event keeps the shape that it was written in, because its id is a hash of that. */
function shapeOf(
  projections: Projection[],
  place: string,
  { type, version, stream }: Envelope,
): Pick<EventType, 'data' | 'texts'> {
  const own = projectionsOf(projections, stream);
  const known = type === textRedacted.type && own.length > 0 ? textRedacted : typeOf(own, type);
  const shape = known && [...known.earlier, known][version - 1];
  if (shape) return { data: shape.data, texts: known.texts };

  throw unsound(
    place,
    `this release knows no event ${type.slice(0, 60)} of version ${version}; a newer one may`,
  );
}

function parse<T>(place: string, schema: z.ZodType<T>, value: unknown): T {
  const { data, error } = schema.safeParse(value);
  if (!error) return data;

  const [issue] = error.issues;
  throw unsound(place, [issue?.path.join('.'), issue?.message].filter(Boolean).join(': '));
}
