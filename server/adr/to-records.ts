import path from 'node:path';
import { groupBy } from '@/machines/group-by';
import type { ImportedRecord } from '@/server/memory/import-records';
import type { RecordStatus } from '@/server/memory/types';
import { clipped } from '@/server/wording';
import { ADR_FORMAT, type Earlier } from './earlier';
import { digestOfText } from './mark';
import { NOT_A_RECORD } from './read/classify';
import { readAdr } from './read/read-adr';
import type { AdrStatus } from './read/status-words';
import type { Recognised } from './recognise';
import { folderOf } from './resolve-links';
import { canSupersede, successionsAmong, type OwnFile } from './successions';

const LONGEST_DECISION = 2000;
const LONGEST_QUOTE = 100;
const NO_DOMAIN =
  /^(?:\.|\d+|docs?|adrs?|records|(?:architecture[-_ ]?)?(?:decisions?(?:[-_ ]records)?)?|archived?|accepted|proposed|drafts?|rejected|deprecated|superseded)$/i;

const STATUSES: Record<AdrStatus, RecordStatus> = {
  accepted: 'active',
  proposed: 'proposed',
  rejected: 'retired',
  deprecated: 'retired',
  superseded: 'superseded',
};

export function toRecords(
  sources: Recognised[],
  own: OwnFile[],
  known: Earlier[],
): { records: ImportedRecord[]; warnings: string[] } {
  const { links, warnings } = successionsAmong(sources, own);
  const successors = groupBy(links, ({ predecessor }) => predecessor);
  const predecessors = groupBy(links, ({ successor }) => successor);
  const present = new Set(sources.map(({ uid }) => uid));

  // Importing a part of a folder must not cut its links to the rest.
  const joined = (found: string[] = [], before: string[] = []): string[] =>
    [...new Set([...found, ...before.filter((uid) => !present.has(uid))])].sort();

  // A link that neither file makes, as they are read today, was a misreading.
  const byUid = new Map(known.map((record) => [record.uid, record]));
  const stillMade = ({ adr, earlier }: Recognised): string[] | undefined =>
    earlier?.supersededBy.filter(
      (uid) => adr.status === 'superseded' || (!present.has(uid) && supersedesAny(byUid.get(uid))),
    );

  const records = sources.filter(isCurrent).map((source): ImportedRecord => {
    const { uid, adr, earlier } = source;
    const kept = source.isNews ? null : earlier;
    const later = successors.get(uid)?.map(({ successor }) => successor);
    const former = predecessors.get(uid)?.map(({ predecessor }) => predecessor);
    const supersededBy = joined(later, stillMade(source));
    const status = supersededBy.length > 0 ? 'superseded' : adr.status;

    return {
      uid,
      format: ADR_FORMAT,
      file: kept?.file ?? source.file,
      original: kept?.original ?? source.text,
      domain: adr.domain ?? earlier?.domain ?? domainOf(source.file),
      title: kept?.title ?? adr.title,
      text: inShort(adr.decision) || adr.title,
      status: status ? STATUSES[status] : 'unknown',
      sourceStatus: adr.statusWording,
      date: adr.date,
      constraints: adr.drivers,
      deciders: adr.deciders,
      tags: adr.tags,
      options: adr.options,
      supersedes: joined(former, canSupersede(adr) ? earlier?.supersedes : []),
      supersededBy,
    };
  });
  return { records, warnings: [...sources.flatMap(doubtsAbout), ...warnings] };
}

/** A template that an earlier release took for a record. A record cannot be deleted. */
export function asRetiredTemplate(record: Earlier): ImportedRecord {
  const { uid, file, original, domain, title, text, date } = record;
  const standing = { status: 'retired' as const, sourceStatus: NOT_A_RECORD.template };
  return { uid, format: ADR_FORMAT, file, original, domain, title, text, date, ...standing };
}

function supersedesAny(record: Earlier | undefined): boolean {
  const reading = record && readAdr(record.file, record.original);
  return (
    !reading ||
    !('adr' in reading) ||
    (canSupersede(reading.adr) && reading.adr.supersedes.length > 0)
  );
}

function doubtsAbout({ file, adr: { status, statusWording, overruled } }: Recognised): string[] {
  const quoted = (words: string): string => `"${clipped(words, LONGEST_QUOTE)}"`;
  if (overruled) {
    return [
      `${file}: its front matter says ${status}, which counts, but its text says ${quoted(overruled)}.`,
    ];
  }
  if (status || statusWording === '') return [];
  return [
    `${file}: its status is unknown, because ${quoted(statusWording)} is not clear. Begin it with a word such as Accepted or Superseded, and import again.`,
  ];
}

/** Not an older version, nor one from which something has been redacted since. */
function isCurrent({ isNews, earlier, digest }: Recognised): boolean {
  return isNews || digestOfText(earlier?.original ?? '') === digest;
}

/** Teams group their records in subfolders by subject. */
function domainOf(file: string): string | undefined {
  const folder = path.posix.basename(folderOf(file));
  return NO_DOMAIN.test(folder) ? undefined : folder;
}

/** The whole is kept as the original text. */
function inShort(decision: string): string {
  if (decision.length <= LONGEST_DECISION) return decision;

  const opening = decision.slice(0, LONGEST_DECISION);
  const lastBreak = opening.lastIndexOf('\n\n');
  return `${lastBreak > LONGEST_DECISION / 4 ? opening.slice(0, lastBreak) : opening} …`;
}
