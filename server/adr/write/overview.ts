import { currentOf } from '@/server/memory/chain';
import { labelOfRecord } from '@/server/memory/find';
import type { Rows } from '@/server/store/rows';
import { ADR_FORMAT, earlierAdrs } from '../earlier';
import { decidedRecords, entryMaker } from './entries';
import type { AdrEntry, Undecided } from './render';

/** An imported ADR that the ledger has superseded, which its file did not say. */
export interface Overtaken {
  file: string;
  title: string;
  /** Where it was last read on this machine. */
  place: string | null;
  /** `#12` or `d-3`. */
  successor: string;
}

/** All that an export needs to tell which files are out of date. */
export interface AdrOverview {
  decided: AdrEntry[];
  undecided: Undecided[];
  overtaken: Overtaken[];
}

export async function adrOverview(db: Rows): Promise<AdrOverview> {
  const entryOf = await entryMaker(db);
  const decided = [];
  for (const row of await decidedRecords(db)) decided.push(await entryOf(row));

  return { decided, undecided: await undecidedIn(db), overtaken: await overtakenIn(db) };
}

function undecidedIn(db: Rows): Promise<Undecided[]> {
  return db.$queryRaw`
    SELECT uid, problem.number AS problemId, CASE
      WHEN record.status IS NULL THEN 'unapproved'
      WHEN record.status = 'deleted' THEN 'deleted'
      WHEN problem.state = 'deferred' THEN 'deferred'
      ELSE 'reopened' END AS why
    FROM Problem problem LEFT JOIN DecisionRecord record USING (uid)
    WHERE record.status IS NULL OR record.status IN ('deleted', 'undecided')`;
}

async function overtakenIn(db: Rows): Promise<Overtaken[]> {
  const rows = await db.decisionRecord.findMany({
    where: {
      sourceFormat: ADR_FORMAT,
      status: 'superseded',
      statusAtSource: { not: 'superseded' },
    },
  });
  if (rows.length === 0) return [];

  const earlier = await earlierAdrs(db);
  const places = new Map(earlier.map(({ uid, sources }) => [uid, sources.at(-1)?.place]));
  const overtaken = [];
  for (const row of rows) {
    const successor = await currentOf(db, row);
    if (!successor) continue;
    overtaken.push({
      file: row.sourceFile ?? '',
      title: row.title,
      place: places.get(row.uid) ?? null,
      successor: labelOfRecord(successor),
    });
  }
  return overtaken;
}
