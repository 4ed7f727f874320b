import { LedgerError } from '@/server/errors';
import { contestedUids } from '@/server/problems/contested';
import { streamOf } from '@/server/store/event';
import type { DecisionRecord } from '@/server/store/generated/client';
import type { Rows } from '@/server/store/rows';
import { clipped } from '@/server/wording';
import { plainLine } from './plain-line';
import { RECORD_STATUSES, type RecordStatus, type RecordSummary, type Voice } from './types';

const TITLE_CHARACTERS = 120;
const OUTCOME_CHARACTERS = 400;

/** The rows that are records now: not a deleted problem, nor one whose approval no longer holds. */
export const IS_RECORD = { status: { in: [...RECORD_STATUSES] } };

type Numbered = Pick<DecisionRecord, 'kind' | 'number'>;

export function idOfRecord({ kind, number }: Numbered): string {
  return `${kind === 'problem' ? 'p' : 'd'}-${number}`;
}

export function labelOfRecord(row: Numbered): string {
  return row.kind === 'problem' ? `#${row.number}` : idOfRecord(row);
}

export function streamOfRecord({ kind, uid }: Pick<DecisionRecord, 'kind' | 'uid'>): string {
  return streamOf(kind === 'problem' ? 'problem' : 'record', uid);
}

/** By `d-3`, or for an approved problem by `p-12`, `#12` or `12`. */
async function findRecord(db: Rows, id: string): Promise<DecisionRecord | null> {
  const [, prefix = '', digits] = /^(d-?|p-?|#)?(\d{1,9})$/i.exec(id.trim()) ?? [];
  if (!digits) return null;

  const kind = /^d/i.test(prefix) ? 'light' : 'problem';
  return db.decisionRecord.findFirst({
    where: { kind, number: Number(digits), status: { not: 'deleted' } },
  });
}

export async function requireRecord(db: Rows, id: string): Promise<DecisionRecord> {
  const row = await findRecord(db, id);
  if (row) return row;

  throw new LedgerError(
    'not_found',
    `There is no decision ${id.slice(0, 100)}.`,
    'A record has an id such as d-3, and an approved problem one such as p-12.',
  );
}

export const SUMMARY_COLUMNS = {
  uid: true,
  kind: true,
  number: true,
  voice: true,
  status: true,
  domain: true,
  title: true,
  text: true,
  validated: true,
  date: true,
} as const;

type Summarised = Pick<DecisionRecord, keyof typeof SUMMARY_COLUMNS>;

/** For wherever records are listed, since only this marks those that are in a conflict. */
export async function summariser(db: Rows): Promise<(row: Summarised) => RecordSummary> {
  const contested = await contestedUids(db);
  return (row) => ({ ...summaryOf(row), ...(contested.has(row.uid) && { contested: true }) });
}

export function summaryOf(row: Summarised): RecordSummary {
  return {
    id: idOfRecord(row),
    label: labelOfRecord(row),
    problemId: row.kind === 'problem' ? row.number : null,
    voice: row.voice as Voice,
    status: row.status as RecordStatus,
    domain: row.domain,
    title: row.title || openingOf(row.text),
    text: row.text,
    outcome: outcomeOf(row),
    validated: row.validated,
    date: row.date,
  };
}

/** A record without a title has its first line for one. */
function outcomeOf({ title, text }: Pick<DecisionRecord, 'title' | 'text'>): string {
  if (text === title) return '';

  const rest = title ? text : text.trim().replace(/^.*/, '');
  const line = plainLine(rest.slice(0, OUTCOME_CHARACTERS));
  return rest.length > OUTCOME_CHARACTERS ? `${line}…` : line;
}

function openingOf(text: string): string {
  const [line = ''] = text.trim().split('\n', 1);
  return clipped(line, TITLE_CHARACTERS).trim();
}
