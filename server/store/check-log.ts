import type { Connection } from './connection';
import { fromJson } from './db';
import type { Envelope } from './event';
import type { Event as EventRow } from './generated/client';
import { matchesItsId, nextInChain } from './hashes';
import { asWritten } from './log';
import { faultOfTexts, strayText, type Checked } from './check-texts';

type Place = Pick<EventRow, 'seq' | 'id' | 'stream' | 'depth' | 'chain'>;

/** The first event or text, in order of arrival, that is not as it was written. `heed` throws to stop. */
export function faultOfLog(
  scratch: Connection,
  checked: Checked,
  heed?: () => void,
): string | null {
  let previous: Place = { seq: 0, id: '', stream: '', depth: 0, chain: '' };

  for (const row of scratch.prepare<EventRow>('SELECT * FROM Event ORDER BY seq').iterate()) {
    heed?.();
    if (row.seq > previous.seq + 1) return missing(previous.seq + 1, row.seq - 1);

    const fault =
      faultOfContent(row) ??
      faultOfPlace(row, previous) ??
      faultOfParents(scratch, row, previous) ??
      faultOfTexts(scratch, row, checked);
    if (fault) return `${nameOf(row)} ${fault}.`;

    previous = row;
    checked.events += 1;
  }
  return strayText(scratch);
}

/** For a log that is sound in itself: whether it still reaches as far as it once did. */
export function faultOfTail(
  scratch: Connection,
  head: Pick<Place, 'seq' | 'chain'>,
  events: number,
): string | null {
  if (head.seq > events) return `The log is cut off. ${missing(events + 1, head.seq)}`;

  const there = scratch.prepare<Place>('SELECT chain FROM Event WHERE seq = ?').get(head.seq);
  if ((there?.chain ?? '') === head.chain) return null;
  return `The log up to event ${head.seq} is not the one that was seen here before: it was cut off and continued, rewritten or replaced.`;
}

export function nameOf({ seq, type, id }: Pick<EventRow, 'seq' | 'type' | 'id'>): string {
  return `Event ${seq} (${type.slice(0, 60)}, ${id.slice(0, 12)})`;
}

function missing(first: number, last: number): string {
  return first === last ? `Event ${first} is missing.` : `Events ${first} to ${last} are missing.`;
}

function faultOfContent(row: EventRow): string | null {
  try {
    const event = { ...asWritten(row), texts: fromJson<Envelope['texts']>(row.digests) };
    return matchesItsId(event) ? null : 'was edited: it no longer matches its id';
  } catch {
    return 'was edited: it no longer holds valid JSON';
  }
}

function faultOfPlace(row: EventRow, previous: Place): string | null {
  if (row.seq === previous.seq + 1 && row.chain === nextInChain(previous.chain, row.id))
    return null;
  return 'breaks the running hash: an event was inserted, moved or removed at this place';
}

function faultOfParents(scratch: Connection, row: EventRow, previous: Place): string | null {
  const find = scratch.prepare<EventRow>('SELECT seq, stream, depth FROM Event WHERE id = ?');
  let depth = 1;

  for (const id of fromJson<string[]>(row.parents)) {
    const parent = id === previous.id ? previous : find.get(id);
    if (parent?.stream !== row.stream || parent.seq >= row.seq) {
      return `follows ${id.slice(0, 12)}, which does not come before it in its stream`;
    }
    depth = Math.max(depth, parent.depth + 1);
  }
  return row.depth === depth ? null : `was edited: its depth is ${row.depth}, and must be ${depth}`;
}
