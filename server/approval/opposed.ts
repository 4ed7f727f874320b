import { citationsIn, type Citation } from '@/server/debate/citations';
import type { Dossier } from '@/server/debate/dossier';
import { LedgerError } from '@/server/errors';
import { labelOfRecord, requireRecord } from '@/server/memory/find';
import {
  displace,
  displacedBy,
  revisitedUidOf,
  settleSuccession,
} from '@/server/memory/succession';
import { stands, type RecordSummary } from '@/server/memory/types';
import { shortSummariser } from '@/server/search/short-summary';
import { decisionsShownIn } from '@/server/search/shown-decisions';
import type { DecisionRecord } from '@/server/store/generated/client';
import type { Rows } from '@/server/store/rows';
import type { Transaction } from '@/server/store/store';
import type { EarlierApproval } from './terms';

/** A standing decision that an approval may go against. */
export interface Opposed extends RecordSummary {
  /** Who says so. Empty for one that only the person has named. */
  citations: Omit<Citation, 'label'>[];
  /** Approving as previewed supersedes it. */
  chosen: boolean;
}

interface Superseding {
  supersede?: string[];
  earlier: EarlierApproval | null;
}

type Subject = { uid: string };

/** Only a label that the agents were shown counts, so that `#12` of a bug tracker is no decision. */
export async function opposedDecisions(
  db: Rows,
  dossier: Dossier,
  superseding: Superseding,
): Promise<Opposed[]> {
  const { problem } = dossier;
  const shown = await decisionsShownIn(db, problem);
  const cited = (shown.length > 0 ? citationsIn(dossier) : []).flatMap(({ label, ...citation }) =>
    shown.filter((each) => each.label === label).map(({ uid }) => ({ uid, citation })),
  );
  const chosen = await chosenUids(db, problem, superseding);
  const revisited = await revisitedUidOf(db, problem.uid);
  const uids = [...cited.map(({ uid }) => uid), ...chosen, ...(await displacedBy(db, problem))];
  if (uids.length === 0) return [];

  const summarise = await shortSummariser(db);
  const opposed: Opposed[] = [];
  for (const uid of new Set(uids)) {
    const row = await db.decisionRecord.findUnique({ where: { uid } });
    if (!row || uid === revisited || !(await standsBefore(db, row, problem))) continue;

    const own = cited.filter((each) => each.uid === uid).map(({ citation }) => citation);
    opposed.push({ ...summarise(row), citations: [...new Set(own)], chosen: chosen.includes(uid) });
  }
  return opposed;
}

/** For a problem that has just been approved. */
export async function supersedeChosen(
  tx: Transaction,
  problem: Subject,
  superseding: Superseding,
): Promise<void> {
  await displace(tx, problem, await chosenUids(tx.db, problem, superseding));
  await settleSuccession(tx, problem);
}

async function chosenUids(
  db: Rows,
  problem: Subject,
  { supersede, earlier }: Superseding,
): Promise<string[]> {
  if (!supersede) return earlier?.isSameDecision ? displacedBy(db, problem) : [];

  const uids = new Set<string>();
  for (const id of supersede) {
    const row = await requireRecord(db, id);
    if (!(await standsBefore(db, row, problem))) throw notStanding(row, problem);
    uids.add(row.uid);
  }
  return [...uids];
}

/** It is in force, or would be but for this problem's earlier approval. */
async function standsBefore(db: Rows, row: DecisionRecord, problem: Subject): Promise<boolean> {
  if (row.uid === problem.uid) return false;
  if (row.status !== 'superseded') return stands(row);

  const where = { predecessorUid: row.uid, successorUid: problem.uid };
  return (await db.succession.count({ where })) > 0;
}

function notStanding(row: DecisionRecord, problem: Subject): LedgerError {
  const label = labelOfRecord(row);
  return new LedgerError(
    'refused',
    row.uid === problem.uid
      ? `${label} cannot supersede itself.`
      : `${label} is not a standing decision, so it cannot be superseded.`,
    'Approve without it, or name the decision that stands now.',
  );
}
