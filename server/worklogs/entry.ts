import type { EventType, Origin } from '@/server/store/event';
import { streamOf } from '@/server/store/event';
import { sha256 } from '@/server/store/hashes';
import type { RowsTransaction } from '@/server/store/store';
import type { Details } from './details';
import * as events from './events';

export const EVENT_OF = {
  create: events.logCreated,
  set: events.logSet,
  note: events.logNoted,
  vocab: events.logValueAllowed,
  rollup: events.logRolledUp,
  close: events.logClosed,
  supersede: events.logSuperseded,
};

export type EntryType = keyof typeof EVENT_OF;

export interface EntryData {
  source?: string;
  problem?: string;
  children?: string[];
  ending?: events.Ending;
}

export interface Entry {
  type: EntryType;
  data: EntryData;
  text: string;
  details: Details;
}

/** Where on this machine an entry was written. It never travels. */
export interface LocalPlace {
  host?: string;
  cwd?: string;
  pid?: number;
}

export const SLUG = /^[a-z0-9][a-z0-9-]{0,63}$/;

/** Derived, so that two clones that create the same slug write to one log. */
export function logUidOf(slug: string): string {
  return sha256(`log:${slug}`).slice(0, 32);
}

export function entryIdOf(event: { id: string; data: EntryData }): string {
  return event.data.source ?? event.id.slice(0, 10);
}

/** Of what an entry says, whenever and wherever it was written, and whatever its checks found. */
export function contentDigestOf({ type, data, text, details }: Entry): string {
  const { as, key, title, kind, values = [], evidence = [], vocabulary, successor } = details;
  const said = [as, key, title, kind, values.toSorted(), evidence.map(({ ref }) => ref), text];
  const done = [type, vocabulary, data.children?.toSorted(), data.ending, successor];
  return sha256(JSON.stringify([said, done]));
}

/** Applies no rule. Returns the entry's id. */
export async function appendEntry(
  tx: RowsTransaction,
  logUid: string,
  { type, data, text, details }: Entry,
  circumstances: { origin?: Partial<Origin>; at?: string; local?: LocalPlace },
): Promise<string> {
  const event = await tx.append(EVENT_OF[type] as EventType<EntryData, 'text' | 'details'>, {
    stream: streamOf('log', logUid),
    data,
    texts: { text, details: JSON.stringify(details) },
    ...circumstances,
  });
  return entryIdOf(event);
}
