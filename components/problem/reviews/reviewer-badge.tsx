import { Check } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Problem, Reviewer } from '@/components/problem/types';
import { Badge } from '@/components/ui/badge';

export interface ReviewerProps {
  problem: Problem;
  reviewer: Reviewer;
}

export function ReviewerBadge({ problem, reviewer }: ReviewerProps): ReactNode {
  const { name, state, owesReply, onPanel } = reviewer;

  if (isRunning(problem, name)) return <Badge tone="info">Reviewing</Badge>;
  if (!onPanel && !owesReply) return <Badge>Not on this problem</Badge>;
  if (problem.failedReviews.some((failed) => failed.reviewer === name)) {
    return <Badge tone="danger">Failed</Badge>;
  }
  if (reviewer.gaveNoVerdict) return <Badge tone="warning">No verdict</Badge>;
  if (state === 'replied') {
    return (
      <Badge tone="success" icon={Check}>
        Replied
      </Badge>
    );
  }
  if (!problem.analysis) return <Badge>Not asked yet</Badge>;
  if (!owesReply) return <Badge>{reviewer.skipped ? 'Skipped' : 'Nothing new to ask'}</Badge>;
  if (state === 'sent') return <Badge tone="info">Awaiting reply</Badge>;

  return <Badge tone="warning">{state === 'unsent' ? 'Not asked yet' : 'Ask again'}</Badge>;
}

function isRunning({ activeJobs }: Problem, name: string): boolean {
  return activeJobs.some(
    ({ reviewer, runs }) =>
      reviewer === name ||
      runs.some(({ stage, agent, endedAt }) => stage === 'review' && agent === name && !endedAt),
  );
}
