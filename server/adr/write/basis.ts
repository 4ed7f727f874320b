import type { DecisionRecord } from '@/server/store/generated/client';
import { sha256 } from '@/server/store/hashes';
import type { Rows } from '@/server/store/rows';
import { subjectOf } from '@/server/store/event';
import { unappliedRedactions } from '@/server/store/tombstones';

/**
 * A digest of how a sample decision is told, so that exports write their files anew when that
 * changes. `layout.test.ts` fails until it is right.
 */
export const LAYOUT = '10b0d7';

/** Ends the basis of a decision whose words the person has kept against a redaction. */
const KEPT = '-kept';

/** Makes a function that gives what stays the same for as long as a decision's `Telling` does. */
export async function basisMaker(db: Rows): Promise<(row: DecisionRecord) => Promise<string>> {
  const kept = new Set((await unappliedRedactions(db)).map(subjectOf));

  // A decision is told as it was approved. Only a merge of earlier events or a redaction changes that.
  return async ({ uid, eventId }) => {
    const events = await db.$queryRaw<{ id: string }[]>`
      SELECT event.id FROM Event approval JOIN Event event ON event.stream = approval.stream
      WHERE approval.id = ${eventId}
        AND ((event.depth < approval.depth AND event.applied) OR event.type = 'text.redacted')
      ORDER BY event.id`;
    const digest = sha256([eventId, ...events.map(({ id }) => id)].join()).slice(0, 12);
    return `${digest}-${LAYOUT}${kept.has(uid) ? KEPT : ''}`;
  };
}

/** Words that are kept here are not put back in a file from which another copy has removed them. */
export function isToldOn(basis: string, written: string | undefined): boolean {
  return written === basis || `${written}${KEPT}` === basis;
}

/** The decision itself differs from what was written, whatever the layout. */
export function hasChanged(basis: string, written: string): boolean {
  return !isToldOn(basis, written.replace(/(?<=^\w+-)\w+/, LAYOUT));
}
