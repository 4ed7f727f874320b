import { z } from 'zod';
import { defineEvent } from './event';

/** What stands in the place of removed text. */
export const MASK = '[redacted]';

/** The name of a tombstone's text that holds the masked copy. */
export const MASKED = 'masked';

const eventId = z.string().regex(/^[0-9a-f]{64}$/);

const tombstoneData = z.object({
  /** The text that is removed. */
  event: eventId,
  name: z.string().max(100),
  /** Earlier tombstones of the same text. Their masked copies are removed with it. */
  replaces: z.array(eventId),
  /** The text was removed as a whole, and not for something that it quoted. */
  whole: z.boolean(),
});

export type TombstoneData = z.infer<typeof tombstoneData>;

/**
 * A tombstone. It is valid in a stream of any kind, and goes in that of the text it removes. It
 * never gets a second version: every copy must honour it, and reads it as it was written.
 */
export const textRedacted = defineEvent('text.redacted', tombstoneData, [MASKED, 'reason']);

export interface TextAddress {
  eventId: string;
  name: string;
}

/** The texts that a tombstone removes. */
export function removedBy({ event, name, replaces }: TombstoneData): TextAddress[] {
  return [{ eventId: event, name }, ...replaces.map((id) => ({ eventId: id, name: MASKED }))];
}

/**
 * What is wrong with a Text row that has `redactedBy`, or null. `tombstone` is the event that it
 * names, if the log has it, with the body of its `masked` Text row. That row is checked in its own
 * turn: against its digest, or by this function if a later tombstone has replaced it.
 */
export function faultOfRedactedText(
  text: TextAddress & { stream: string; salt: string; body: string },
  tombstone: { type: string; stream: string; data: unknown; masked?: string } | undefined,
): string | null {
  const data = tombstoneData.safeParse(tombstone?.data).data;
  if (!data || tombstone?.type !== textRedacted.type) return 'was removed without a tombstone';

  const isNamed = removedBy(data).some(
    ({ eventId, name }) => eventId === text.eventId && name === text.name,
  );
  if (!isNamed || tombstone.stream !== text.stream) return 'names the tombstone of another text';
  if (text.salt !== '') return 'was redacted, but still has its salt';
  return text.body === tombstone.masked ? null : "does not match its tombstone's masked copy";
}
