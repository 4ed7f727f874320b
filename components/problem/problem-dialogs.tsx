import { lazy, useCallback, useState, type ReactNode } from 'react';
import { Deferred } from '@/components/ui/deferred';
import { toastWarning } from '@/components/ui/toast';
import { useRequestedAction } from './actions';
import { OpenDialogContext, type Ending, type ProblemDialog } from './open-dialog';
import type { Problem } from './types';

const ChosenDialog = lazy(() => import('./chosen-dialog'));
const EndingDialog = lazy(() => import('./decisions/approval/ending-dialog'));

interface ProblemDialogsProps {
  problem: Problem;
  children: ReactNode;
}

/** The page holds these dialogs, because the button that opens one may go while it is open. */
export function ProblemDialogs({ problem, children }: ProblemDialogsProps): ReactNode {
  const [dialog, setDialog] = useState<ProblemDialog | null>(null);
  // Apart from the others, since a reply or a prompt is opened over it.
  const [ending, setEnding] = useState<Ending | null>(null);
  const open = useCallback(
    (next: ProblemDialog | Ending) => (next.kind === 'ending' ? setEnding(next) : setDialog(next)),
    [],
  );

  function giveUp(): void {
    setDialog(null);
    setEnding(null);
    toastWarning('The dialog could not be shown. Reload the page; your drafts are kept.');
  }

  useRequestedAction('edit', () => open({ kind: 'edit' }));
  useRequestedAction('move', () => open({ kind: 'move' }));
  useRequestedAction('subProblem', () => open({ kind: 'subProblem' }));
  useRequestedAction('domain', () => open({ kind: 'domain' }));
  useRequestedAction('decideNow', () => open({ kind: 'decideNow' }));
  useRequestedAction('revisit', () => open({ kind: 'revisit' }));
  useRequestedAction('delete', () => open({ kind: 'delete' }));
  useRequestedAction('defer', () => open({ kind: 'defer' }));
  useRequestedAction('reopen', () => open({ kind: 'reopen' }));
  useRequestedAction('addAlternative', () => open({ kind: 'alternative' }));
  useRequestedAction('reviewChanges', () => open({ kind: 'changes' }));
  useRequestedAction('select', () => open({ kind: 'ending', choice: 'any' }));
  useRequestedAction('approve', () => open({ kind: 'ending' }));
  useRequestedAction('send', () => open({ kind: 'ending' }));

  return (
    <OpenDialogContext value={open}>
      {children}
      {ending && (
        <Deferred onFailure={giveUp}>
          <EndingDialog problem={problem} choice={ending.choice} onClose={() => setEnding(null)} />
        </Deferred>
      )}
      {dialog && (
        <Deferred onFailure={giveUp}>
          <ChosenDialog problem={problem} dialog={dialog} onClose={() => setDialog(null)} />
        </Deferred>
      )}
    </OpenDialogContext>
  );
}
