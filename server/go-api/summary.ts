import { shownState } from '@/machines/problem/shown-state';
import { whyItWaits } from '@/machines/work-steps';
import type { ProblemStatus } from '@/machines/problem/chart';
import { problemStateOf, requireProblem } from '@/server/problems/find';
import { listProblems, type ProblemSummary } from '@/server/problems/list';
import type { Rows } from '@/server/store/rows';
import { GO_STATUS, goStatus, type GoStatus } from '@/server/transfer/go/rows/status';
import { shownStatus } from './conflict';

export interface GoSummary {
  id: number;
  parent_id: number | null;
  title: string;
  status: GoStatus;
  state: ProblemStatus;
  open_disagreements: number;
  /** Only where it is asked for, and only while the problem is undecided or its work waits. */
  needs_you?: boolean;
  needs_you_reason?: string;
}

type Listed = Pick<
  ProblemSummary,
  'id' | 'parentId' | 'title' | 'state' | 'contested' | 'openDisagreements'
>;

export async function goSummaries(
  db: Rows,
  { withNeedsYou = false, putOff = new Set<number>() } = {},
): Promise<GoSummary[]> {
  const summaries: GoSummary[] = [];

  for (const problem of await listProblems(db, { putOff })) {
    const summary = await goSummary(db, problem);
    const isUndecided = summary.status === 'open' || summary.status === 'selected';
    if (withNeedsYou && isUndecided) summary.needs_you = problem.needsYou;
    const reason = whyItWaits(problem.nextStep);
    if (withNeedsYou && reason && !putOff.has(problem.id))
      Object.assign(summary, { needs_you: true, needs_you_reason: reason });
    summaries.push(summary);
  }
  return summaries;
}

/** A list's row says enough about every state but one, so snapshots are rarely loaded. */
export async function goSummary(db: Rows, listed: Listed): Promise<GoSummary> {
  const { id, parentId, title, state, openDisagreements } = listed;
  const status =
    state === 'superseded'
      ? goStatus(await problemStateOf(db, await requireProblem(db, id)))
      : GO_STATUS[state];
  return {
    id,
    parent_id: parentId,
    title,
    status: shownStatus(status, listed.contested),
    state: shownState(listed),
    open_disagreements: openDisagreements,
  };
}
