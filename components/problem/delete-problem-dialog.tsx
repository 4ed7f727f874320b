import type { ReactNode } from 'react';
import { ConfirmDialog } from '@/components/ui/confirm-dialog';
import type { Problem } from './types';
import { useDeleteProblem } from './use-delete-problem';

interface DeleteProblemDialogProps {
  problem: Problem;
  onClose: () => void;
}

/** For a link that asks for deletion, since an address must never do the deed itself. */
export function DeleteProblemDialog({ problem, onClose }: DeleteProblemDialogProps): ReactNode {
  return (
    <ConfirmDialog
      destructive
      title={`Delete #${problem.id}?`}
      description="Any sub-problems go with it. You can restore them afterwards."
      confirmLabel="Delete problem"
      onConfirm={useDeleteProblem(problem)}
      onClose={onClose}
    />
  );
}
