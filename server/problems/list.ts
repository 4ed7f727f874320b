import { needsThePerson, type NextStep } from '@/machines/next-step';
import type { ProblemStatus } from '@/machines/problem/chart';
import type { RoundStatus } from '@/machines/round/chart';
import type { Db } from '@/server/store/db';
import { fromJson } from '@/server/store/db';

export interface ProblemSummary {
  id: number;
  parentId: number | null;
  title: string;
  state: ProblemStatus;
  roundState: RoundStatus;
  nextStep: NextStep;
  needsYou: boolean;
  openDisagreements: number;
  updatedAt: string;
}

/** Every live problem, or with `deleted` those that the person deleted, oldest first. */
export async function listProblems(db: Db, { deleted = false } = {}): Promise<ProblemSummary[]> {
  // SQLite builds the JSON: at 10,000 problems, Prisma's row mapping costs more than the query.
  const [row] = await db.$queryRaw<{ json: string }[]>`
    SELECT json_group_array(json_object(
      'id', problem.number,
      'parentId', parent.number,
      'title', problem.title,
      'state', problem.state,
      'roundState', problem.roundState,
      'nextStep', problem.nextStep,
      'openDisagreements', problem.openDisagreements,
      'updatedAt', problem.updatedAt
    ) ORDER BY problem.number) AS json
    FROM Problem problem LEFT JOIN Problem parent ON parent.uid = problem.parentUid
    WHERE iif(${deleted}, problem.deletedWith = problem.uid, problem.deletedWith IS NULL)`;

  return fromJson<Omit<ProblemSummary, 'needsYou'>[]>(row?.json ?? '[]').map((summary) => ({
    ...summary,
    needsYou: needsThePerson(summary.nextStep),
  }));
}
