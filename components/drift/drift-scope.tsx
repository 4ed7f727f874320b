import { skipToken, useQuery } from '@tanstack/react-query';
import { createContext, useEffect, type ReactNode } from 'react';
import { useTRPC, type RouterOutputs } from '@/components/api/trpc';

type Drift = RouterOutputs['drift']['ofProblem'];

export type Drifted = NonNullable<Drift['drifted']>;

/** A check reads the project, so it runs on coming to a page or back to the window, not on each write. */
export const WHEN_TO_CHECK = { meta: { live: false }, refetchOnWindowFocus: true };

const NONE: Drift = { drifted: null, gone: [], absence: null };

/** How the code of the page's decision stands now, for its notice and for its quotes. */
export const DriftContext = createContext(NONE);

interface DriftScopeProps {
  /** Null unless the decision stands. */
  problemId: number | null;
  /** When this changes, as after a revert, the code is checked again. */
  state?: string;
  children: ReactNode;
}

export function DriftScope({ problemId, state, children }: DriftScopeProps): ReactNode {
  const input = problemId === null ? skipToken : { problemId };
  const { data = NONE, refetch } = useQuery(
    useTRPC().drift.ofProblem.queryOptions(input, WHEN_TO_CHECK),
  );

  useEffect(() => {
    if (problemId !== null) void refetch({ cancelRefetch: false });
  }, [problemId, state, refetch]);

  return <DriftContext value={data}>{children}</DriftContext>;
}
