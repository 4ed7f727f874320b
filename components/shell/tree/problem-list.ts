import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { useTRPCClient, type RouterOutputs } from '@/components/api/trpc';
import type { ProblemSummary } from '@/components/problem/types';

type ListChanges = RouterOutputs['problems']['listChanges'];

interface HeldList {
  cursor: ListChanges['cursor'];
  problems: ProblemSummary[];
}

const queryKey = ['problemList'];

/**
 * Every live problem, oldest first. A refresh follows each write, so it fetches only what has
 * changed, and the array keeps its identity when nothing has.
 */
export function useProblemList(): UseQueryResult<ProblemSummary[], unknown> {
  const api = useTRPCClient();

  return useQuery({
    queryKey,
    async queryFn({ client }): Promise<HeldList> {
      const held = client.getQueryData<HeldList>(queryKey);
      const changes = await api.problems.listChanges.query({ after: held?.cursor });

      return { cursor: changes.cursor, problems: applyChanges(held?.problems ?? [], changes) };
    },
    meta: { whileHidden: true },
    select: problemsOf,
    structuralSharing: false,
  });
}

function problemsOf({ problems }: HeldList): ProblemSummary[] {
  return problems;
}

function applyChanges(held: ProblemSummary[], changes: ListChanges): ProblemSummary[] {
  if (changes.complete) return changes.problems;

  const outdated = new Set([...changes.deletedIds, ...changes.problems.map(({ id }) => id)]);
  if (outdated.size === 0) return held;

  const kept = held.filter(({ id }) => !outdated.has(id));
  return [...kept, ...changes.problems].sort((a, b) => a.id - b.id);
}
