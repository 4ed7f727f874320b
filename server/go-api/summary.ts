import type { ProblemStatus } from '@/machines/problem/chart';
import { problemStateOf, requireProblem } from '@/server/problems/find';
import { listProblems } from '@/server/problems/list';
import type { Rows } from '@/server/store/rows';
import { GO_STATUS, goStatus, type GoStatus } from '@/server/transfer/go/rows/status';

export interface GoSummary {
  id: number;
  parent_id: number | null;
  title: string;
  status: GoStatus;
  state: ProblemStatus;
  open_disagreements: number;
  /** Only where it is asked for, and only while the problem is open or selected. */
  needs_you?: boolean;
}

export async function goSummaries(db: Rows, { withNeedsYou = false } = {}): Promise<GoSummary[]> {
  const summaries: GoSummary[] = [];

  for (const { id, parentId, title, state, ...problem } of await listProblems(db)) {
    const status = await statusOfListed(db, id, state);
    const isUndecided = status === 'open' || status === 'selected';

    summaries.push({
      id,
      parent_id: parentId,
      title,
      status,
      state,
      open_disagreements: problem.openDisagreements,
      ...(withNeedsYou && isUndecided && { needs_you: problem.needsYou }),
    });
  }
  return summaries;
}

/** A list's row says enough about every state but one, so snapshots are rarely loaded. */
export async function statusOfListed(
  db: Rows,
  problemId: number,
  state: ProblemStatus,
): Promise<GoStatus> {
  if (state !== 'superseded') return GO_STATUS[state];
  return goStatus(await problemStateOf(db, await requireProblem(db, problemId)));
}
