import { lazy, useEffect, type ReactNode } from 'react';
import { NewProblemDialog } from '@/components/home/new-problem-dialog';
import { Deferred } from '@/components/ui/deferred';
import { closeDialog, openDialog, useWorkspaceDialog, type WorkspaceDialog } from './dialogs';

const Palette = lazy(() => import('@/components/shell/palette/palette'));
const CancelAllDialog = lazy(() => import('@/components/shell/jobs/cancel-all-dialog'));
const AgentsDialog = lazy(() => import('@/components/shell/setup/agents/agents-dialog'));
const SyncDialog = lazy(() => import('@/components/shell/sync/sync-dialog'));
const AboutDialog = lazy(() => import('@/components/shell/about/about-dialog'));
const ChallengeDialog = lazy(() => import('@/components/problem/plan/challenge-dialog'));
const DecideNowDialog = lazy(() => import('@/components/home/decide-now-dialog'));
const RedactDialog = lazy(() => import('@/components/home/redact/redact-dialog'));
const DataDialog = lazy(() => import('@/components/shell/data/data-dialog'));

export function WorkspaceDialogs(): ReactNode {
  const open = useWorkspaceDialog();
  usePaletteShortcut(open);

  return (
    <Deferred key={open}>
      {open === 'newProblem' && <NewProblemDialog onClose={closeDialog} />}
      {open === 'decideNow' && <DecideNowDialog onClose={closeDialog} />}
      {open === 'challenge' && <ChallengeDialog onClose={closeDialog} />}
      {open === 'data' && <DataDialog onClose={closeDialog} />}
      {open === 'redact' && <RedactDialog onClose={closeDialog} />}
      {open === 'palette' && <Palette onClose={closeDialog} />}
      {open === 'cancelAll' && <CancelAllDialog onClose={closeDialog} />}
      {open === 'agents' && <AgentsDialog onClose={closeDialog} />}
      {open === 'sync' && <SyncDialog onClose={closeDialog} />}
      {open === 'about' && <AboutDialog onClose={closeDialog} />}
    </Deferred>
  );
}

function usePaletteShortcut(open: WorkspaceDialog | null): void {
  useEffect(() => {
    function onKeyDown(event: KeyboardEvent): void {
      const { ctrlKey, metaKey, shiftKey, altKey } = event;
      if (!(ctrlKey || metaKey) || shiftKey || altKey || event.key.toLowerCase() !== 'k') return;
      event.preventDefault();

      // A command would pull the page from under whatever a dialog is asking.
      if (open === 'palette') closeDialog();
      else if (!document.querySelector('[role=dialog]')) openDialog('palette');
    }

    window.addEventListener('keydown', onKeyDown);
    return () => window.removeEventListener('keydown', onKeyDown);
  }, [open]);
}
