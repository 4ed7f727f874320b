import { recordImported } from '@/server/memory/events';
import { fromJson } from '@/server/store/db';
import { dataOf } from '@/server/store/log';
import { MASK } from '@/server/store/redaction';
import type { Rows } from '@/server/store/rows';
import { digestOfText } from './mark';

export const ADR_FORMAT = 'adr';

/** Kept beside the event of each version, on this machine alone. */
export interface SourceFacts {
  place: string;
  /** Of the file as it was, which still names it after a redaction. */
  digest: string;
}

/** An ADR that the ledger has, as it was last imported. */
export interface Earlier {
  uid: string;
  file: string;
  title: string;
  /** The decision, in short. */
  text: string;
  domain: string;
  /** As its file gave it. */
  status: string;
  date: string | null;
  original: string;
  supersedes: string[];
  supersededBy: string[];
  /** Of every version so far. */
  digests: Set<string>;
  /** The texts of those versions from which something has been redacted. */
  masked: string[];
  /** Where its versions were read on this machine, oldest first. */
  sources: SourceFacts[];
}

interface VersionRow extends Omit<
  Earlier,
  'supersedes' | 'supersededBy' | 'digests' | 'masked' | 'sources'
> {
  version: number;
  data: string;
  facts: string | null;
}

export async function earlierAdrs(db: Rows): Promise<Earlier[]> {
  const versions = await db.$queryRaw<VersionRow[]>`
    SELECT record.uid, record.sourceFile AS file, record.title, record.text, record.domain,
      record.statusAtSource AS status, record.date, original.body AS original, event.version, event.data, facts.json AS facts
    FROM DecisionRecord record
    JOIN Event event ON event.stream = 'record:' || record.uid AND event.type = 'record.imported'
    JOIN Text original ON original.eventId = event.id AND original.name = 'original'
    LEFT JOIN LocalFacts facts ON facts.eventId = event.id
    WHERE record.sourceFormat = ${ADR_FORMAT}
    ORDER BY record.number, event.depth, event.id`;

  const records = new Map<string, Earlier>();
  for (const { version: shape, data, facts, ...version } of versions) {
    const { supersedes, supersededBy } = dataOf(recordImported, { version: shape, data });
    const {
      digests = new Set<string>(),
      masked = [],
      sources = [],
    } = records.get(version.uid) ?? {};
    const source = facts ? fromJson<SourceFacts>(facts) : null;

    digests.add(source?.digest ?? digestOfText(version.original));
    if (version.original.includes(MASK)) masked.push(version.original);
    if (source) sources.push(source);
    records.set(version.uid, { ...version, supersedes, supersededBy, digests, masked, sources });
  }
  return [...records.values()];
}
