import { sql, type Sql } from '@prisma/client-runtime-utils';
import type { RecordStatus, Voice } from '@/server/memory/types';
import type { Rows } from '@/server/store/rows';
import type { DocumentKind } from './documents';
import { expressionOf, type Term } from './terms';

/** With any of these, only records are found. */
export interface Filter {
  domain?: string;
  statuses?: readonly RecordStatus[];
  voices?: readonly Voice[];
}

export interface Match {
  rowKey: number;
  subjectUid: string;
  kind: DocumentKind;
  /** The status of the subject's record, if it has one. */
  status: string | null;
  /** BM25. Higher is better. */
  score: number;
}

/** SQLite's LIMIT for none. */
const ALL = -1;

/** Up to so many documents are listed in less time than the others' matches take to score. */
const FEW_DOCUMENTS = 2000;

/** The best documents first. Keeping only a few while scoring is quicker, and usually enough. */
export async function bestMatches(
  db: Rows,
  expression: string,
  filter: Filter,
  limit: number,
): Promise<Match[]> {
  const isFiltered = (filter.domain ?? filter.statuses ?? filter.voices) !== undefined;
  const few = isFiltered ? [] : await bestAmong(db, expression, filter, { limit, kept: 2 * limit });
  if (few.length === limit) return few;

  const only = isFiltered ? await fewPassing(db, filter) : null;
  return only === '[]' ? [] : bestAmong(db, expression, filter, { limit, kept: ALL, only });
}

/** The keys of the documents that pass a filter, as JSON. Null if there are many. */
async function fewPassing(db: Rows, filter: Filter): Promise<string | null> {
  const [row] = await db.$queryRaw<{ keys: string | null }[]>(sql`
    SELECT iif(count(*) > ${FEW_DOCUMENTS}, NULL, json_group_array(rowKey)) AS keys FROM (
      SELECT document.rowKey FROM DecisionRecord record
      CROSS JOIN SearchDocument document ON document.subjectUid = record.uid
      WHERE ${passes(filter)} LIMIT ${FEW_DOCUMENTS + 1})`);
  return row?.keys ?? null;
}

/** The inner query sorts, so only rows that are needed are joined. Its LIMIT keeps the two apart. */
function bestAmong(
  db: Rows,
  expression: string,
  filter: Filter,
  { limit, kept, only }: { limit: number; kept: number; only?: string | null },
): Promise<Match[]> {
  // Without the plus, the index would be searched once for each key.
  const among = only ? sql`AND +rowid IN (SELECT value FROM json_each(${only}))` : sql``;

  return db.$queryRaw<Match[]>(sql`
    SELECT document.rowKey, document.subjectUid, document.kind, record.status, found.score
    FROM (
      SELECT rowid AS rowKey, -bm25(SearchIndex, 4, 1) AS score
      FROM SearchIndex WHERE SearchIndex MATCH ${expression} ${among}
      ORDER BY score DESC LIMIT ${kept}
    ) found
    CROSS JOIN SearchDocument document ON document.rowKey = found.rowKey
    LEFT JOIN Problem problem ON problem.uid = document.subjectUid
    LEFT JOIN DecisionRecord record ON record.uid = document.subjectUid
    WHERE NOT document.hidden AND problem.deletedWith IS NULL AND ${passes(filter)}
    ORDER BY found.score DESC
    LIMIT ${limit}`);
}

function passes(filter: Filter): Sql {
  const domain = filter.domain ?? null;
  const statuses = filter.statuses ? JSON.stringify(filter.statuses) : null;
  const voices = filter.voices ? JSON.stringify(filter.voices) : null;

  return sql`(${domain} IS NULL OR record.domain = ${domain})
    AND (${voices} IS NULL OR record.voice IN (SELECT value FROM json_each(${voices})))
    AND (${statuses} IS NULL OR record.status IN (SELECT value FROM json_each(${statuses})))`;
}

/** For each term, the number of documents that have it. */
export async function frequenciesOf(db: Rows, terms: Term[]): Promise<Map<Term, number>> {
  const expressions = JSON.stringify(terms.map(expressionOf));

  const rows = await db.$queryRaw<{ documents: number }[]>`
    SELECT (SELECT count(*) FROM SearchIndex WHERE SearchIndex MATCH term.value) AS documents
    FROM json_each(${expressions}) term
    ORDER BY term.key`;

  return new Map(terms.map((term, index) => [term, rows[index]?.documents ?? 0]));
}
