import { lazy, useState, type ReactNode } from 'react';
import { Deferred } from '@/components/ui/deferred';
import { OpenDialogContext, type ProblemDialog } from './open-dialog';
import type { Problem } from './types';

const ChosenDialog = lazy(() => import('./chosen-dialog'));

interface ProblemDialogsProps {
  problem: Problem;
  children: ReactNode;
}

/** The page holds these dialogs, because the button that opens one may go while it is open. */
export function ProblemDialogs({ problem, children }: ProblemDialogsProps): ReactNode {
  const [dialog, setDialog] = useState<ProblemDialog | null>(null);

  return (
    <OpenDialogContext value={setDialog}>
      {children}
      {dialog && (
        <Deferred fallback={null}>
          <ChosenDialog problem={problem} dialog={dialog} onClose={() => setDialog(null)} />
        </Deferred>
      )}
    </OpenDialogContext>
  );
}
