import type { ReactNode } from 'react';
import type { Problem } from '@/components/problem/types';
import { UsageSummary } from '@/components/usage/usage-summary';

export function ActivityTab({ problem }: { problem: Problem }): ReactNode {
  return <UsageSummary problemId={problem.id} />;
}
