import { lazy, type ReactNode } from 'react';
import { NewProblemDialog } from '@/components/home/new-problem-dialog';
import { Deferred } from '@/components/ui/deferred';
import { closeDialog, useOpenDialog } from './dialogs';

const DecideNowDialog = lazy(async () => ({
  default: (await import('@/components/home/decide-now-dialog')).DecideNowDialog,
}));

export function WorkspaceDialogs(): ReactNode {
  const open = useOpenDialog();

  return (
    <Deferred key={open} fallback={null}>
      {open === 'newProblem' && <NewProblemDialog open onOpenChange={closeDialog} />}
      {open === 'decideNow' && <DecideNowDialog open onOpenChange={closeDialog} />}
    </Deferred>
  );
}
