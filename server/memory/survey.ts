import { fromJson } from '@/server/store/db';
import type { DecisionRecord } from '@/server/store/generated/client';
import type { Rows } from '@/server/store/rows';
import type { SUMMARY_COLUMNS } from './find';

export type SurveyedRecord = Pick<
  DecisionRecord,
  keyof typeof SUMMARY_COLUMNS | 'uid' | 'createdAt' | 'constraints'
>;

/** Every record, oldest first, for the questions that take them all into account. */
export async function surveyRecords(db: Rows): Promise<SurveyedRecord[]> {
  // SQLite builds the JSON: at 10,000 records, Prisma's row mapping costs more than the query.
  const [row] = await db.$queryRaw<{ json: string }[]>`
    SELECT json_group_array(json_object(
      'uid', uid, 'kind', kind, 'number', number, 'voice', voice, 'status', status,
      'domain', domain, 'title', title, 'text', text, 'constraints', constraints,
      'validated', json(iif(validated, 'true', 'false')), 'date', date, 'createdAt', createdAt
    ) ORDER BY coalesce(date, createdAt), number, kind) AS json
    FROM DecisionRecord WHERE status NOT IN ('undecided', 'deleted')`;

  return fromJson(row?.json ?? '[]');
}

/** Not known to have been replaced or given up. */
export function isStanding({ status }: Pick<DecisionRecord, 'status'>): boolean {
  return status !== 'superseded' && status !== 'retired';
}

/** With the title, which is the question that a problem's decision answers. */
export function statementOf({ title, text }: Pick<DecisionRecord, 'title' | 'text'>): string {
  return [...new Set([title, text])].filter(Boolean).join(/[?:.!]$/.test(title) ? ' ' : ': ');
}

/** What matching and the duplicate scan look at. */
export function wordingOf(record: SurveyedRecord): string {
  return [statementOf(record), ...fromJson<string[]>(record.constraints)].join('\n');
}

/** When it was decided or, if that is unknown, when it came here. */
export function timeOf({ date, createdAt }: Pick<DecisionRecord, 'date' | 'createdAt'>): Date {
  return new Date(date ?? createdAt);
}
