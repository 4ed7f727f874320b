import type { ReactNode } from 'react';
import { ConfirmDialog } from '@/components/api/confirm-dialog';
import type { ProblemDialogProps } from './types';
import { useDeleteProblem } from './use-delete-problem';

/** For a link that asks for deletion, since an address must never do the deed itself. */
export function DeleteProblemDialog({ problem, onClose }: ProblemDialogProps): ReactNode {
  return (
    <ConfirmDialog
      destructive
      title={`Delete #${problem.id}?`}
      description="Any sub-problems go with it. You can restore them afterwards."
      submitLabel="Delete problem"
      onSubmit={useDeleteProblem(problem)}
      onClose={onClose}
    />
  );
}
