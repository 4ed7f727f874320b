import { streamOf } from '@/server/store/event';
import { idOf, saltedDigest, sha256 } from '@/server/store/hashes';
import type { Rows } from '@/server/store/rows';
import type { RowsTransaction } from '@/server/store/store';
import { maskedCopiesIn } from '@/server/store/tombstones';
import type { Arrival } from '@/server/store/union';
import { recordImported } from './events';
import { idOfRecord } from './find';
import { sourceDigestOf } from './source-digest';
import { DEFAULT_DOMAIN, type ConsideredOption, type RecordStatus } from './types';

export interface ImportedRecord {
  /** The same uid with other content is a newer version of the same source. */
  uid: string;
  /** The number that it would like; it takes the next if that is taken, or if it has no wish. */
  number?: number;
  /** `decisiontrail`, or a dialect of ADR: a short word, never free text. */
  format: string;
  /** Relative, never absolute. */
  file: string;
  title?: string;
  /** What was decided, in short. */
  text: string;
  original?: string;
  status: RecordStatus;
  /** The status in the source's own words. */
  sourceStatus?: string | null;
  /** An ISO day, or an ISO time in UTC. */
  date: string | null;
  domain?: string;
  constraints?: string[];
  evidence?: string[];
  answer?: string | null;
  validated?: boolean;
  deciders?: string[];
  tags?: string[];
  options?: ConsideredOption[];
  /** Uids. Either end is enough for a link. A link changes no status: `status` alone says that. */
  supersedes?: string[];
  supersededBy?: string[];
}

export interface ImportOutcome {
  uid: string;
  /** Such as `d-3`. */
  id: string;
  number: number;
  outcome: 'added' | 'updated' | 'unchanged';
}

type Version = ReturnType<typeof versionOf>;

/** The uid that earlier releases gave, by which their records are known. A new one is from `claimUid`. */
export function importedUid(...parts: (string | number)[]): string {
  return sha256(JSON.stringify(['record', ...parts])).slice(0, 32);
}

/** Adds what is new, records newer versions, and leaves the rest. Uids must be distinct. */
export async function importRecords(
  tx: RowsTransaction,
  records: ImportedRecord[],
): Promise<ImportOutcome[]> {
  const rows = await tx.rows.decisionRecord.findMany({
    where: { voice: 'imported' },
    select: { uid: true, number: true, sourceDigest: true },
  });
  const known = new Map(rows.map((row) => [row.uid, row]));
  const numbers = await numbersFor(tx.rows, records);
  const outcomes: ImportOutcome[] = [];
  const added: Version[] = [];

  for (const record of records) {
    await tx.pace?.step('Comparing the records', outcomes.length, records.length);
    const { uid } = record;
    const number = numbers.get(uid) ?? 0;
    const version = versionOf(record, number);
    const digest = known.get(uid)?.sourceDigest;
    if (!digest) added.push(version);

    const outcome = digest ? await update(tx, version, digest) : 'added';
    outcomes.push({ uid, id: idOfRecord({ kind: 'light', number }), number, outcome });
  }

  // Each new record starts a stream, so they can all arrive at once, which is many times faster.
  if (added.length > 0) await tx.union(arrivalsOf(tx, added));
  return outcomes;
}

async function update(
  tx: RowsTransaction,
  version: Version,
  digestHere: string,
): Promise<'updated' | 'unchanged'> {
  if (sourceDigestOf(version.data, version.texts) === digestHere) return 'unchanged';

  // The source may still have what was removed here, and only a masked copy is known not to.
  const texts = { ...version.texts, ...(await maskedCopiesIn(tx.rows, version.stream)) };
  if (sourceDigestOf(version.data, texts) === digestHere) return 'unchanged';

  await tx.append(recordImported, { ...version, texts, origin: { channel: 'import' } });
  return 'updated';
}

/** Every wish that can be met is met first, so that one clash does not move all later records. */
async function numbersFor(db: Rows, records: ImportedRecord[]): Promise<Map<string, number>> {
  const rows = await db.numbering.findMany({ where: { kind: 'record' } });
  const numbers = new Map(rows.map(({ uid, number }) => [uid, number]));
  const taken = new Set(numbers.values());

  for (const { uid, number } of records) {
    if (numbers.has(uid) || !number || taken.has(number)) continue;
    numbers.set(uid, number);
    taken.add(number);
  }

  let highest = [...taken].reduce((a, b) => Math.max(a, b), 0);
  for (const { uid } of records) if (!numbers.has(uid)) numbers.set(uid, (highest += 1));
  return numbers;
}

// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- the event's draft
function versionOf(record: ImportedRecord, number: number) {
  const { uid, format, status, date, validated = false } = record;
  const { supersedes = [], supersededBy = [] } = record;
  const facts = { format, status, date, validated, supersedes, supersededBy };
  const texts = {
    title: record.title ?? '',
    text: record.text,
    original: record.original ?? '',
    file: record.file,
    sourceStatus: record.sourceStatus ?? '',
    domain: record.domain ?? DEFAULT_DOMAIN,
    answer: record.answer ?? '',
    constraints: JSON.stringify(record.constraints ?? []),
    evidence: JSON.stringify(record.evidence ?? []),
    deciders: JSON.stringify(record.deciders ?? []),
    tags: JSON.stringify(record.tags ?? []),
    options: JSON.stringify(record.options ?? []),
  };

  return { stream: streamOf('record', uid), data: { uid, number, ...facts }, texts };
}

function* arrivalsOf({ origin }: RowsTransaction, versions: Version[]): Generator<Arrival> {
  const { type, version } = recordImported;
  const start = { ...origin, channel: 'import' as const, type, version, parents: [] };
  const at = new Date().toISOString();

  for (const { stream, data, texts: bodies } of versions) {
    const texts: Record<string, { salt: string; body: string }> = {};
    const digests: Record<string, string> = {};
    for (const [name, given] of Object.entries(bodies)) {
      const body = given.toWellFormed();
      const { salt, digest } = saltedDigest(body);
      texts[name] = { salt, body };
      digests[name] = digest;
    }

    const envelope = { ...start, stream, at, data, texts: digests };
    const event = { ...envelope, id: idOf(envelope) };
    yield { place: `The record ${bodies.file}`, kind: 'event', value: { event, texts } };
  }
}
