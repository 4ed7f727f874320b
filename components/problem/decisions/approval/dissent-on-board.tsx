import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTRPC } from '@/components/api/trpc';
import type { Problem } from '@/components/problem/types';
import { LooseEnds } from './loose-ends';

/** For deciding now, which has no approval to preview. */
export function DissentOnBoard({ problem }: { problem: Problem }): ReactNode {
  const trpc = useTRPC();
  const { data } = useQuery(trpc.decisions.looseEnds.queryOptions({ problemId: problem.id }));
  return data && <LooseEnds problem={problem} preview={{ ...data, quotes: null }} />;
}
