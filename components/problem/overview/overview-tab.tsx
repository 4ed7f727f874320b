import { lazy, type ReactNode } from 'react';
import { ProblemLogs } from '@/components/logs/problem-logs';
import type { Problem } from '@/components/problem/types';
import { Deferred } from '@/components/ui/deferred';
import { UsageSummary } from '@/components/problem/usage/usage-summary';
import { AnalysisSection } from './analysis-section';
import { BoardSummary } from './board-summary';
import { ContextSection } from './context-section';
import { NotesSection } from './notes-section';
import { ProposalsSection } from './proposals-section';
import { QuestionsSection } from './questions-section';
import { ReviewerStatus } from './reviewer-status';
import { SubProblems } from './sub-problems';

const SentPrecedents = lazy(() => import('@/components/memory/sent-precedents'));

export default function OverviewTab({ problem }: { problem: Problem }): ReactNode {
  return (
    <div className="@container">
      <ProposalsSection problem={problem} />
      <div className="grid grid-cols-1 gap-x-8 gap-y-7 @3xl:grid-cols-[minmax(0,1fr)_16.5rem]">
        <div className="space-y-7">
          <ContextSection problem={problem} />
          <QuestionsSection problem={problem} />
          <ProblemLogs problemId={problem.id} />
          <AnalysisSection problem={problem} />
          <NotesSection problem={problem} />
        </div>
        <div className="space-y-6 text-sm">
          {problem.board.length > 0 && <BoardSummary problem={problem} />}
          <ReviewerStatus problem={problem} />
          <Deferred>
            <SentPrecedents problem={problem} />
          </Deferred>
          <SubProblems problem={problem} />
          <UsageSummary problemId={problem.id} />
        </div>
      </div>
    </div>
  );
}
