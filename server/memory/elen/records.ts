import { LedgerError } from '@/server/errors';
import { isContested } from '@/server/problems/contested';
import { fromJson, type Db } from '@/server/store/db';
import type { DecisionRecord } from '@/server/store/generated/client';
import type { Rows } from '@/server/store/rows';
import { predecessorsOf, successorsOf } from '../chain';
import { idOfRecord, requireRecord } from '../find';
import { isStanding, statementOf, timeOf } from '../survey';
import { evidenceLine, type RecordEvidence } from '../types';

/** decisiontrail's record, with its fields in their written order. */
export interface ElenRecord {
  text: string;
  constraints: string[];
  domain: string;
  evidence: string[];
  answer: string | null;
  validated: boolean;
  id: string;
  status: 'active' | 'superseded';
  supersedes: string | null;
  superseded_by: string | null;
  created_at: string;
  /** Only while it is in one that the person has not settled. */
  in_conflict?: true;
}

export function elenStatusOf(row: Pick<DecisionRecord, 'status'>): ElenRecord['status'] {
  return isStanding(row) ? 'active' : 'superseded';
}

export async function elenRecordOf(db: Rows, row: DecisionRecord): Promise<ElenRecord> {
  const [predecessor] = await predecessorsOf(db, row);
  const [successor] = await successorsOf(db, row);

  return {
    text: statementOf(row),
    constraints: fromJson(row.constraints),
    domain: row.domain,
    evidence: fromJson<RecordEvidence[]>(row.evidence).map(evidenceLine),
    answer: row.answer || null,
    validated: row.validated,
    id: idOfRecord(row),
    status: elenStatusOf(row),
    supersedes: predecessor ? idOfRecord(predecessor) : null,
    superseded_by: successor ? idOfRecord(successor) : null,
    created_at: timeOf(row).toISOString(),
    ...((await isContested(db, row)) && { in_conflict: true }),
  };
}

/** The shape has no word for an approval that no longer holds, and "active" would be untrue. */
export async function expand(db: Db, id: string): Promise<ElenRecord> {
  const row = await requireRecord(db, id);
  if (row.status !== 'undecided') return elenRecordOf(db, row);

  throw new LedgerError(
    'not_found',
    `${idOfRecord(row)} is not a decision now: the problem has changed since it was approved.`,
    'It is one again when the person approves it.',
  );
}
