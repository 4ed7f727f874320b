import type { GovernedPath } from '@/server/store/generated/client';
import type { Rows } from '@/server/store/rows';

// Inheritance is worked out on reading, so it ends by itself when a predecessor stands again.

/** The records that take over a record's paths. A deleted one is passed through, as in its chain. */
export async function takersOf(db: Rows, uid: string): Promise<string[]> {
  const links = await db.$queryRaw<{ successorUid: string }[]>`
    SELECT DISTINCT successorUid FROM Succession
    CROSS JOIN DecisionRecord old ON old.uid = predecessorUid
    WHERE predecessorUid = ${uid} AND old.status IN ('superseded', 'deleted')`;
  return links.map(({ successorUid }) => successorUid);
}

/** The rows of a record, and of all those whose paths it takes over. */
export function rowsOfLine(db: Rows, uid: string): Promise<GovernedPath[]> {
  return db.$queryRaw<GovernedPath[]>`
    WITH RECURSIVE line(uid, status) AS (
      SELECT ${uid}, ''
      UNION SELECT old.uid, old.status FROM line
      CROSS JOIN Succession ON successorUid = line.uid
      CROSS JOIN DecisionRecord old ON old.uid = predecessorUid
      WHERE old.status IN ('superseded', 'deleted'))
    SELECT * FROM GovernedPath
    WHERE recordUid IN (SELECT uid FROM line WHERE status <> 'deleted') ORDER BY path`;
}
