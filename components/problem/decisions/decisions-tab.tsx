import { useRef, useState, type ReactNode } from 'react';
import { BoardSection } from '@/components/problem/board/board-section';
import { DisagreementsSection } from '@/components/problem/board/disagreements-section';
import { UnclearSection } from '@/components/problem/board/unclear-section';
import { ImportedDisagreements } from '@/components/shell/data/imported-disagreements';
import { ProblemLogs } from '@/components/logs/problem-logs';
import { useRequestedAction } from '@/components/problem/actions';
import type { Problem } from '@/components/problem/types';
import { ImplementationSection } from '@/components/problem/sending/implementation-section';
import { reveal } from '@/components/ui/reveal';
import { AlternativesSection } from './alternatives-section';
import { ChangesNotice } from './changes-notice';
import { DecisionDialogs } from './decision-dialogs';
import { DecisionSection } from './decision-section';
import { FinalSection } from './final-section';
import type { OpenDialog } from './parts';

export default function DecisionsTab({ problem }: { problem: Problem }): ReactNode {
  const [dialog, setDialog] = useState<OpenDialog | null>(null);
  const tab = useRef<HTMLDivElement>(null);
  const shared = { problem, open: setDialog };

  useRequestedAction('rule', () => reveal(tab.current, '[data-settle-next]'));
  useRequestedAction('defer', () => setDialog({ name: 'defer' }));
  useRequestedAction('addAlternative', () => setDialog({ name: 'alternative' }));
  useRequestedAction('reviewChanges', () => setDialog({ name: 'changes' }));

  // Keyed, so that a section keeps its state when the order changes.
  const debate = [
    <UnclearSection key="unclear" problem={problem} />,
    <BoardSection key="board" problem={problem} />,
    <DisagreementsSection key="disagreements" problem={problem} />,
    <ImportedDisagreements key="imported" problem={problem} />,
  ];
  const final = <FinalSection key="final" {...shared} />;
  const debateIsOver = problem.nextStep === 'finalise' || problem.final?.current;

  return (
    <div ref={tab} className="space-y-8">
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
