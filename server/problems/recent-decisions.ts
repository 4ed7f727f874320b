import { problemTags, type ProblemStatus } from '@/machines/problem/chart';
import type { Db } from '@/server/store/db';
import { contestedUids } from './contested';

export interface RecentDecision {
  problemId: number;
  problemTitle: string;
  state: ProblemStatus;
  /** The title of the approved alternative. */
  title: string;
  approvedAt: string;
}

/** One that is in a conflict is not decided yet, and waits under Needs you. */
export async function recentDecisions(db: Db, limit: number): Promise<RecentDecision[]> {
  const inForce = JSON.stringify(problemTags.statesWith('inForce'));
  const contested = JSON.stringify([...(await contestedUids(db))]);
  // The inner query sorts, so only the newest are joined. Its LIMIT keeps the two apart.
  return db.$queryRaw<RecentDecision[]>`
    SELECT problem.number AS problemId, problem.title AS problemTitle, problem.state,
      alternative.title, approval.createdAt AS approvedAt
    FROM (
      SELECT problemUid, selectionUid, depth, createdAt, number FROM Approval
      ORDER BY createdAt DESC, number DESC LIMIT -1
    ) approval
    CROSS JOIN Problem problem ON problem.uid = approval.problemUid
    CROSS JOIN Selection selection ON selection.uid = approval.selectionUid
    CROSS JOIN Alternative alternative ON alternative.uid = selection.alternativeUid
    WHERE problem.deletedWith IS NULL
      AND problem.uid NOT IN (SELECT value FROM json_each(${contested}))
      AND problem.state IN (SELECT value FROM json_each(${inForce}))
      AND approval.depth = (SELECT max(depth) FROM Approval WHERE problemUid = problem.uid)
    ORDER BY approval.createdAt DESC, approval.number DESC
    LIMIT ${limit}`;
}
