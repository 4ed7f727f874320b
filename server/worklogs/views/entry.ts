import type { Authority } from '@/machines/chart';
import type { WordedEntry } from '@/machines/log-wording';
import { fromJson } from '@/server/store/db';
import type { Channel } from '@/server/store/event';
import type { LogEntry, WorkLog } from '@/server/store/generated/client';
import { localFactsOf, textOf } from '@/server/store/log';
import type { Rows } from '@/server/store/rows';
import type { Details, Evidence } from '../details';
import type { EntryData, EntryType, LocalPlace } from '../entry';
import type { Ending } from '../events';
import { requireEntry } from '../find';

/** About what a page of entries may weigh as JSON, so that MCP gives it in one answer. */
const PAGE_BYTES = 24_000;

export interface Extent {
  message: number;
  word: number;
  list: number;
}

export const BRIEFLY: Extent = { message: 200, word: 200, list: 3 };
const ON_A_PAGE: Extent = { message: 2000, word: 300, list: 10 };
const WHOLE: Extent = { message: Infinity, word: Infinity, list: Infinity };

export interface EntryView extends WordedEntry {
  id: string;
  eventId: string;
  at: string;
  /** Recorded, where `as` is only claimed. */
  authority: Authority;
  channel: Channel;
  as: string | null;
  evidence: Evidence[];
  message: string;
  /** How many entries a roll-up holds directly. */
  children: number;
  ending: Ending | null;
  /** Another clone made the same write, and that one counts. */
  repeat: boolean;
  /** Something was left out, which `logs.entry` gives. */
  shortened: boolean;
}

export function entryView(row: LogEntry, extent = ON_A_PAGE, text = row.opening): EntryView {
  const details = fromJson<Details>(row.details);
  const data = fromJson<EntryData>(row.data);
  let shortened = row.length > Math.min(text.length, extent.message);

  const cut = (word: string): string => {
    shortened ||= word.length > extent.word;
    return word.slice(0, extent.word).toWellFormed();
  };
  const optional = (word: string | undefined): string | null => (word ? cut(word) : null);
  const few = <T>(list: T[] = []): T[] => {
    shortened ||= list.length > extent.list;
    return list.slice(0, extent.list);
  };

  return {
    id: row.id,
    eventId: row.eventId,
    type: row.type as EntryType,
    at: row.at,
    authority: row.authority as Authority,
    channel: row.channel as Channel,
    as: optional(details.as),
    harness: optional(details.harness),
    branch: optional(details.branch),
    commit: optional(details.commit),
    key: optional(details.key),
    title: optional(details.title),
    kind: optional(details.kind),
    values: few(details.values).map(([field, value]) => ({ field: cut(field), value: cut(value) })),
    evidence: few(doubtfulFirst(details.evidence, extent)).map(({ ref, check }) => ({
      ref: cut(ref),
      check,
    })),
    message: text.slice(0, extent.message).toWellFormed(),
    children: data.children?.length ?? 0,
    ending: data.ending ?? null,
    successor: optional(details.successor),
    repeat: row.originalEventId !== row.eventId,
    shortened,
  };
}

/** A list that is cut must not lose the one reference that failed its check. */
function doubtfulFirst(evidence: Evidence[] = [], extent: Extent): Evidence[] {
  if (evidence.length <= extent.list) return evidence;

  const rank = ({ check }: Evidence): number => Number(['found', 'unchecked'].includes(check));
  return evidence.toSorted((a, b) => rank(a) - rank(b));
}

/** One entry with nothing left out. `local` is null unless it was written or imported here. */
export async function wholeEntry(
  db: Rows,
  log: WorkLog,
  id: string,
): Promise<EntryView & { log: string; local: LocalPlace | null }> {
  const row = await requireEntry(db, log, id);
  return {
    ...entryView(row, WHOLE, await textOf(db, row.eventId, 'text')),
    log: log.slug,
    local: await localFactsOf<LocalPlace>(db, row.eventId),
  };
}

/** As many from the start as fit a page, and never none. */
export function fitting<T>(views: T[], limit: number): T[] {
  const page: T[] = [];
  let weight = 0;

  for (const view of views.slice(0, limit)) {
    weight += Buffer.byteLength(JSON.stringify(view));
    if (weight > PAGE_BYTES && page.length > 0) break;
    page.push(view);
  }
  return page;
}
