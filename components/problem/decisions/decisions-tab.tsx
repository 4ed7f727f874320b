import { useState, type ReactNode } from 'react';
import { BoardSection } from '@/components/problem/board/board-section';
import { ImportedDisagreements } from '@/components/shell/data/imported-disagreements';
import { ProblemLogs } from '@/components/logs/problem-logs';
import { useRequestedAction } from '@/components/problem/actions';
import type { Problem } from '@/components/problem/types';
import { ImplementationSection } from '@/components/problem/sending/implementation-section';
import { AlternativesSection } from './alternatives-section';
import { ChangesNotice } from './changes-notice';
import { DecisionDialogs } from './decision-dialogs';
import { DecisionSection } from './decision-section';
import { FinalSection } from './final-section';
import type { OpenDialog } from './parts';

export default function DecisionsTab({ problem }: { problem: Problem }): ReactNode {
  const [dialog, setDialog] = useState<OpenDialog | null>(null);
  const shared = { problem, open: setDialog };

  useRequestedAction('defer', () => setDialog({ name: 'defer' }));
  useRequestedAction('reopen', () => setDialog({ name: 'reopen' }));
  useRequestedAction('addAlternative', () => setDialog({ name: 'alternative' }));
  useRequestedAction('reviewChanges', () => setDialog({ name: 'changes' }));

  // Keyed, so that a section keeps its state when the order changes.
  const debate = [
    <BoardSection key="board" problem={problem} />,
    <ImportedDisagreements key="imported" problem={problem} />,
  ];
  const final = <FinalSection key="final" {...shared} />;
  const debateIsOver = problem.nextStep === 'finalise' || problem.final?.current;

  return (
    <div className="space-y-8">
      <ChangesNotice {...shared} />
      <DecisionSection {...shared} />
      <ImplementationSection problem={problem} />
      <ProblemLogs problemId={problem.id} />
      {debateIsOver || problem.roundState === 'finalising'
        ? [final, ...debate]
        : [...debate, final]}
      <AlternativesSection {...shared} />
      {dialog && (
        <DecisionDialogs problem={problem} dialog={dialog} onClose={() => setDialog(null)} />
      )}
    </div>
  );
}
