import { sameWords } from '@/server/debate/wording';
import { importRecords } from '@/server/memory/import-records';
import type { RecordStatus } from '@/server/memory/types';
import type { Caller } from '@/server/problems/caller';
import type { Pace } from '@/server/store/pace';
import type { Rows } from '@/server/store/rows';
import type { RowsTransaction } from '@/server/store/store';
import { ADR_FORMAT, earlierAdrs, type SourceFacts } from './earlier';
import { filesAt, type Skipped } from './folder';
import { digestOfText, markOf } from './mark';
import { codeNamedBy, noteNamedCode } from './named-code';
import { NOT_A_RECORD } from './read/classify';
import { readAdr } from './read/read-adr';
import { recognise, type Recognised, type Source } from './recognise';
import type { OwnFile } from './successions';
import { asRetiredTemplate, toRecords } from './to-records';

export interface AdrImportReport {
  /** Records that are new, a newer version, or corrected. */
  imported: number;
  unchanged: number;
  skipped: Skipped[];
  /** Those that `imported` counts. */
  records: {
    id: string;
    file: string;
    title: string;
    status: RecordStatus;
    date: string | null;
    newerVersion: boolean;
    /** Its file is the same, but is now read differently, or another file has superseded it. */
    corrected: boolean;
  }[];
  warnings: string[];
  /** Nothing was kept. */
  dryRun: boolean;
}

/** A folder of ADRs, or one file. All or nothing; the files are read before the ledger is locked. */
export async function importAdrs(
  { project, store, origin }: Caller,
  { path, dryRun }: { path: string; dryRun: boolean },
): Promise<AdrImportReport> {
  const { sources, skipped, templates } = await readSources(path, store.pace);
  const named = codeNamedBy(project, sources);

  const work = async (tx: RowsTransaction): Promise<AdrImportReport> => {
    const { foreign, own, edited } = await setOwnApart(tx.rows, sources);
    const earlier = await earlierAdrs(tx.rows);
    const recognised = recognise(foreign, earlier);
    const { records: read, warnings } = toRecords(recognised, own, earlier);
    const uids = new Set(recognised.map(({ uid }) => uid));
    const retired = earlier.filter(
      ({ uid, status, original }) =>
        status !== 'retired' && !uids.has(uid) && templates.has(digestOfText(original)),
    );
    const records = [...read, ...retired.map(asRetiredTemplate)];
    const outcomes = await importRecords(tx, records);
    await noteNamedCode(tx, recognised, named);

    const news = new Map(recognised.filter(({ isNews }) => isNews).map((each) => [each.uid, each]));
    await rememberPlaces(tx.rows, news);

    const before = new Map(earlier.map((record) => [record.uid, record]));
    const changed = records.flatMap(({ uid, file, title = '', status, date }, index) => {
      const { id = '', outcome } = outcomes[index] ?? {};
      const was = before.get(uid);
      const differs = was?.status !== status || was.date !== date;
      const corrected = !news.has(uid) && outcome === 'updated' && differs;
      const newerVersion = news.has(uid) && outcome !== 'added';
      const record = { id, file, title, status, date, newerVersion, corrected };
      return news.has(uid) || corrected ? record : [];
    });

    return {
      imported: changed.length,
      unchanged: sources.length + retired.length - changed.length - edited.length,
      skipped: [...skipped, ...edited],
      records: changed,
      warnings,
      dryRun,
    };
  };
  return dryRun ? store.rehearseRows(origin, work) : store.writeRows(origin, work);
}

async function readSources(
  path: string,
  pace?: Pace,
): Promise<{ sources: Source[]; skipped: Skipped[]; templates: Set<string> }> {
  const sources = new Map<string, Source>();
  const skipped: Skipped[] = [];
  /** Their digests. */
  const templates = new Set<string>();

  for await (const found of filesAt(path)) {
    await pace?.step('Reading the files', sources.size + skipped.length);
    if ('reason' in found) {
      skipped.push(found);
      continue;
    }

    const { file, text } = found;
    const digest = digestOfText(text);
    const twin = sources.get(digest);
    const reading = twin ? { reason: `a copy of ${twin.file}` } : readAdr(file, text);

    if ('reason' in reading) {
      skipped.push({ file, reason: reading.reason });
      if (reading.reason === NOT_A_RECORD.template) templates.add(digest);
    } else {
      sources.set(digest, { ...found, ...reading, digest });
    }
  }
  return { sources: [...sources.values()], skipped, templates };
}

/** What this ledger exported is here already. A copy that was made into another record is not. */
async function setOwnApart(
  db: Rows,
  sources: Source[],
): Promise<{ foreign: Source[]; own: OwnFile[]; edited: Skipped[] }> {
  const foreign: Source[] = [];
  const own: OwnFile[] = [];
  const edited: Skipped[] = [];

  for (const source of sources) {
    const { file, text, adr } = source;
    const mark = markOf(text);
    const decision =
      mark && (await db.decisionRecord.findUnique({ where: { uid: mark.problemUid } }));
    if (!decision || (mark.edited && !sameWords(decision.text, adr.title))) {
      foreign.push(source);
      continue;
    }

    own.push({ file, uid: decision.uid });
    const reason = `exported from problem #${decision.number}, and edited since`;
    if (mark.edited) edited.push({ file, reason });
  }
  return { foreign, own, edited };
}

async function rememberPlaces(db: Rows, news: Map<string, Recognised>): Promise<void> {
  const rows = await db.decisionRecord.findMany({
    where: { sourceFormat: ADR_FORMAT },
    select: { uid: true, eventId: true },
  });
  const data = rows.flatMap(({ uid, eventId }) => {
    const source = news.get(uid);
    if (!source) return [];
    const facts: SourceFacts = { place: source.place, digest: source.digest };
    return [{ eventId, json: JSON.stringify(facts) }];
  });
  await db.localFacts.createMany({ data });
}
