import path from 'node:path';
import { groupBy } from '@/machines/group-by';
import type { ImportedRecord } from '@/server/memory/import-records';
import type { RecordStatus } from '@/server/memory/types';
import { ADR_FORMAT } from './earlier';
import { digestOfText } from './mark';
import type { AdrStatus } from './read/status';
import type { Recognised } from './recognise';
import { folderOf, resolverOf } from './resolve-links';

const LONGEST_DECISION = 2000;
const NO_DOMAIN =
  /^(?:\.|\d+|docs?|adrs?|records|(?:architecture[-_ ]?)?(?:decisions?(?:[-_ ]records)?)?|archived?|accepted|proposed|drafts?|rejected|deprecated|superseded)$/i;

const STATUSES: Record<AdrStatus, RecordStatus> = {
  accepted: 'active',
  proposed: 'proposed',
  rejected: 'retired',
  deprecated: 'retired',
  superseded: 'superseded',
};

interface Succession {
  predecessor: string;
  successor: string;
}

/** A file that this ledger exported, with its problem's uid. */
export interface OwnFile {
  file: string;
  uid: string;
}

export function toRecords(
  sources: Recognised[],
  own: OwnFile[],
): { records: ImportedRecord[]; warnings: string[] } {
  const { links, warnings } = successionsAmong(sources, own);
  const successors = groupBy(links, ({ predecessor }) => predecessor);
  const predecessors = groupBy(links, ({ successor }) => successor);
  const present = new Set(sources.map(({ uid }) => uid));

  // Importing a part of a folder must not cut its links to the rest.
  const joined = (found: string[] = [], before: string[] = []): string[] =>
    [...new Set([...found, ...before.filter((uid) => !present.has(uid))])].sort();

  const records = sources.filter(isCurrent).map((source): ImportedRecord => {
    const { uid, adr, earlier } = source;
    const kept = source.isNews ? null : earlier;
    const later = successors.get(uid)?.map(({ successor }) => successor);
    const former = predecessors.get(uid)?.map(({ predecessor }) => predecessor);
    const supersededBy = joined(later, earlier?.supersededBy);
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
      supersedes: joined(former, earlier?.supersedes),
      supersededBy,
    };
  });
  return { records, warnings };
}

/** Not an older version, nor one from which something has been redacted since. */
function isCurrent({ isNews, earlier, digest }: Recognised): boolean {
  return isNews || digestOfText(earlier?.original ?? '') === digest;
}

function successionsAmong(
  sources: Recognised[],
  own: OwnFile[],
): { links: Succession[]; warnings: string[] } {
  const resolve = resolverOf<OwnFile>([...sources, ...own]);
  const links: Succession[] = [];
  const warnings: string[] = [];

  for (const { uid, file, adr } of sources) {
    for (const reference of adr.supersededBy) {
      const successor = resolve(file, reference)?.uid;
      if (successor) links.push({ predecessor: uid, successor });
      else warnings.push(`${file}: its successor, ${reference[0]}, is not among these records.`);
    }

    // A mere proposal replaces nothing yet, and no file can supersede the person's decision.
    if (adr.status === 'proposed' || adr.status === 'rejected') continue;
    for (const reference of adr.supersedes) {
      const target = resolve(file, reference);
      if (target && !own.includes(target)) links.push({ predecessor: target.uid, successor: uid });
    }
  }
  return { links: links.filter((link) => link.predecessor !== link.successor), warnings };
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
