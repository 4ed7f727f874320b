'use client';

import { useQuery } from '@tanstack/react-query';
import { notFound } from 'next/navigation';
import type { ReactNode } from 'react';
import { QueryView } from '@/components/api/query-view';
import { useTRPC } from '@/components/api/trpc';
import { DriftScope } from '@/components/drift/drift-scope';
import { useProblemId } from '@/components/shell/navigation';
import { Page } from '@/components/shell/page';
import { describeFailure } from '@/components/ui/failure';
import { Skeleton } from '@/components/ui/skeleton';
import { ProblemDrift } from './memory/problem-drift';
import { MissingProblem } from './missing-problem';
import { NextStepPanel } from './next-step/next-step-panel';
import { ProblemDialogs } from './problem-dialogs';
import { ProblemHeader } from './problem-header';
import { ProblemTabs } from './problem-tabs';

export function ProblemPage(): ReactNode {
  const problemId = useProblemId() ?? notFound();
  const trpc = useTRPC();
  const query = useQuery(trpc.problems.get.queryOptions({ problemId }));

  if (query.isError && describeFailure(query.error).code === 'not_found') {
    return <MissingProblem problemId={problemId} />;
  }

  return (
    <Page>
      <QueryView query={query} loading={<Skeleton lines={6} />}>
        {(problem) => (
          <DriftScope
            key={problem.id}
            problemId={problem.tags.includes('watched') ? problem.id : null}
            state={problem.state}
          >
            <ProblemDialogs problem={problem}>
              <ProblemHeader problem={problem} />
              <ProblemDrift problem={problem} />
              <NextStepPanel problem={problem} />
              <ProblemTabs problem={problem} />
            </ProblemDialogs>
          </DriftScope>
        )}
      </QueryView>
    </Page>
  );
}
