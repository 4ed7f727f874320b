import type { ReactNode } from 'react';
import { BoardSection } from '@/components/problem/board/board-section';
import { ImportedDisagreements } from '@/components/shell/data/imported-disagreements';
import { ProblemLogs } from '@/components/logs/problem-logs';
import type { Problem } from '@/components/problem/types';
import { ImplementationSection } from '@/components/problem/sending/implementation-section';
import { AlternativesSection } from './alternatives-section';
import { ChangesNotice } from './changes-notice';
import { DecisionSection } from './decision-section';
import { FinalSection } from './final-section';

export default function DecisionsTab({ problem }: { problem: Problem }): ReactNode {
  // Keyed, so that a section keeps its state when the order changes.
  const debate = [
    <BoardSection key="board" problem={problem} />,
    <ImportedDisagreements key="imported" problem={problem} />,
  ];
  const final = <FinalSection key="final" problem={problem} />;
  const debateIsOver = problem.nextStep === 'finalise' || problem.final?.current;

  return (
    <div className="space-y-8">
      <ChangesNotice problem={problem} />
      <DecisionSection problem={problem} />
      <ImplementationSection problem={problem} />
      <ProblemLogs problemId={problem.id} />
      {debateIsOver || problem.roundState === 'finalising'
        ? [final, ...debate]
        : [...debate, final]}
      <AlternativesSection problem={problem} />
    </div>
  );
}
