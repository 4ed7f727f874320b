import { groupBy } from '@/machines/group-by';
import { findRuns } from '@/server/jobs/run-views';
import { sumWholeRuns, type UsageTotal } from '@/server/jobs/usage';
import type { Db } from '@/server/store/db';

/** Counts, not a score: what they say about a reviewer is for the person to judge. */
export interface ScorecardRow {
  reviewer: string;
  replies: number;
  objections: number;
  /** The person accepted the objection, or ruled for this reviewer. */
  upheld: number;
  /** The person rejected the objection, or ruled for the primary. */
  rejected: number;
  stillOpen: number;
  /** Points that it put on the board, or to which no other reviewer objected. */
  raisedAlone: number;
  quotesNotFound: number;
  /** Runs that failed by themselves; one that the person cancelled is not counted. */
  failedRuns: number;
  usage: UsageTotal;
}

export async function reviewerScorecard(db: Db): Promise<ScorecardRow[]> {
  const deleted = await db.problem.findMany({
    where: { deletedWith: { not: null } },
    select: { uid: true },
  });
  const gone = new Set(deleted.map(({ uid }) => uid));
  const isLive = ({ problemUid }: { problemUid: string }): boolean => !gone.has(problemUid);

  const select = { problemUid: true, reviewer: true, raised: true, badQuotes: true };
  const replies = (await db.reply.findMany({ select, where: { withdrawn: false } })).filter(isLive);
  const objections = (await db.disagreement.findMany())
    .filter(isLive)
    .filter(({ resolution }) => resolution !== 'misread');
  const runs = await findRuns(db, { stage: 'review' });

  const byPoint = groupBy(objections, ({ problemUid, key }) => `${problemUid}:${key}`);

  const names = new Set([
    ...replies.map(({ reviewer }) => reviewer),
    ...runs.map(({ agent }) => agent),
  ]);
  return [...names].sort().map((reviewer) => {
    const own = replies.filter((reply) => reply.reviewer === reviewer);
    const raised = objections.filter((objection) => objection.reviewer === reviewer);
    const ran = runs.filter(({ agent }) => agent === reviewer);
    const alone = [...byPoint.values()].filter((all) =>
      all.every((each) => each.reviewer === reviewer),
    );

    return {
      reviewer,
      replies: own.length,
      objections: raised.length,
      upheld: raised.filter(({ verdict }) => verdict === 'upheld').length,
      rejected: raised.filter(({ verdict }) => verdict === 'rejected').length,
      stillOpen: raised.filter(({ resolution }) => resolution === null).length,
      raisedAlone: alone.length + own.reduce((sum, reply) => sum + reply.raised, 0),
      quotesNotFound: own.reduce((sum, { badQuotes }) => sum + badQuotes, 0),
      failedRuns: ran.filter(
        ({ failure }) => failure && failure.kind !== 'cancelled' && failure.kind !== 'interrupted',
      ).length,
      usage: sumWholeRuns(ran),
    };
  });
}
