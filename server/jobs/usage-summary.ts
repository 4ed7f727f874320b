import { groupBy } from '@/machines/group-by';
import type { Db } from '@/server/store/db';
import type { Rows } from '@/server/store/rows';
import { runsOn } from './queries';
import { findRuns, type RunView } from './run-views';
import { sumUsage, sumWholeRuns, type UsageTotal } from './usage';

export interface UsageSummary {
  total: UsageTotal;
  byAgent: (UsageTotal & { name: string })[];
  byModel: (UsageTotal & { name: string })[];
  /** For one problem. Round null, which comes last, is the work outside the debate. */
  byRound: (UsageTotal & { round: number | null })[];
  /** For the ledger: the problems that used most. */
  byProblem: (UsageTotal & { problemId: number; title: string; deleted: boolean })[];
  /** For one problem, oldest first. */
  runs: RunView[];
}

const TOP_PROBLEMS = 20;

export async function usageOfProblem(db: Rows, problemUid: string): Promise<UsageSummary> {
  const runs = await runsOn(db, problemUid);
  const byRound = [...groupBy(runs, (run) => run.round)]
    .map(([round, group]) => ({ round, ...sumUsage(group) }))
    .sort((a, b) => (a.round ?? Infinity) - (b.round ?? Infinity));

  return { ...breakDown(runs, sumUsage), byRound, byProblem: [], runs };
}

export async function usageOfLedger(db: Db): Promise<UsageSummary> {
  const runs = await findRuns(db, {});
  const byProblem = await topProblems(db, runs);
  return { ...breakDown(runs, sumWholeRuns), byRound: [], byProblem, runs: [] };
}

function breakDown(
  runs: RunView[],
  sum: (runs: RunView[]) => UsageTotal,
): Pick<UsageSummary, 'total' | 'byAgent' | 'byModel'> {
  const by = (nameOf: (run: RunView) => string): UsageSummary['byAgent'] =>
    [...groupBy(runs, nameOf)]
      .map(([name, group]) => ({ name, ...sum(group) }))
      .sort((a, b) => a.name.localeCompare(b.name));

  return { total: sum(runs), byAgent: by((run) => run.agent), byModel: by(modelNameOf) };
}

/** What was asked for and, if the tool named something else, what answered. */
function modelNameOf({ model, usage }: RunView): string {
  const answered = usage?.models.toSorted().join(' + ');
  const names = new Set([model, answered].filter(Boolean));
  return [...names].join(' → ') || 'unknown';
}

async function topProblems(db: Db, runs: RunView[]): Promise<UsageSummary['byProblem']> {
  const runsByJob = groupBy(runs, (run) => run.jobId);
  const links = groupBy(await db.jobProblem.findMany(), (link) => link.problemUid);

  const top = [...links]
    .map(([uid, jobs]) => ({
      uid,
      total: sumUsage(jobs.flatMap(({ jobUid }) => runsByJob.get(jobUid) ?? [])),
    }))
    .filter(({ total }) => total.runs > 0)
    .sort((a, b) => mostUsedFirst(a.total, b.total))
    .slice(0, TOP_PROBLEMS);

  const problems = await db.problem.findMany({ where: { uid: { in: top.map(({ uid }) => uid) } } });
  return top.flatMap(({ uid, total }) => {
    const problem = problems.find((candidate) => candidate.uid === uid);
    if (!problem) return [];
    const deleted = problem.deletedWith !== null;
    return { problemId: problem.number, title: problem.title, deleted, ...total };
  });
}

function mostUsedFirst(a: UsageTotal, b: UsageTotal): number {
  const tokensOf = (total: UsageTotal): number =>
    (total.inputTokens ?? 0) + (total.outputTokens ?? 0);
  return (b.costUsd ?? 0) - (a.costUsd ?? 0) || tokensOf(b) - tokensOf(a) || b.runs - a.runs;
}
