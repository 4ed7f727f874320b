import { problemTags } from '@/machines/problem/chart';
import type { GovernedPath } from '@/server/store/generated/client';
import { dataOf } from '@/server/store/log';
import type { Rows } from '@/server/store/rows';
import { quotesBehind, type RestingQuote } from '../governed/resting';
import { tracesOfWork, type WorkTrace } from '../governed/traces';
import { driftAccepted } from './events';

export interface Watched {
  problemId: number;
  problemTitle: string;
  title: string;
  approvedAt: string;
}

export interface StandingDecision extends Watched {
  quotes: RestingQuote[];
  work: WorkTrace[];
  /** The paths that the person has added and taken out. */
  assigned: GovernedPath[];
}

/** The approved problems that govern code which they built or quote, or only those of them. */
export async function standingDecisions(db: Rows, only?: number[]): Promise<StandingDecision[]> {
  const watched = JSON.stringify(problemTags.statesWith('watched'));
  const numbers = only ? JSON.stringify(only) : null;
  const rows = await db.$queryRaw<(Watched & { uid: string; evidence: string })[]>`
    SELECT problem.uid, problem.number AS problemId, problem.title AS problemTitle,
      record.text AS title, record.date AS approvedAt, record.evidence
    FROM Problem problem JOIN DecisionRecord record ON record.uid = problem.uid
    WHERE problem.deletedWith IS NULL AND problem.state IN (SELECT value FROM json_each(${watched}))
      AND (${numbers} IS NULL OR problem.number IN (SELECT value FROM json_each(${numbers})))
      AND EXISTS (SELECT 1 FROM GovernedPath
        WHERE recordUid = problem.uid AND ground IN ('built', 'quoted'))
    ORDER BY problem.number`;

  const decisions: StandingDecision[] = [];
  for (const { uid, evidence, ...decision } of rows) {
    const assigned = await db.governedPath.findMany({
      where: { recordUid: uid, ground: { in: ['added', 'removed'] } },
    });
    decisions.push({
      ...decision,
      quotes: await quotesBehind(db, { uid, evidence }),
      work: await tracesOfWork(db, uid),
      assigned,
    });
  }
  return decisions;
}

export async function acceptedKeys(db: Rows): Promise<Set<string>> {
  const events = await db.event.findMany({
    where: { type: driftAccepted.type, authority: 'person' },
    select: { version: true, data: true },
  });
  return new Set(events.flatMap((event) => dataOf(driftAccepted, event).quotes));
}
