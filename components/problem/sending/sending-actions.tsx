import { useMutation } from '@tanstack/react-query';
import { GitMerge, Redo2, Trash2, Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTRPC } from '@/components/api/trpc';
import { Button } from '@/components/ui/button';
import type { Sending, SendingDialog } from './types';

/** What can be done to the files of one implementation. */
export function SendingActions({
  sending,
  open,
}: {
  sending: Sending;
  open: (dialog: SendingDialog) => void;
}): ReactNode {
  const { job, working, checkpointed, inCopy, can, partlyReverted } = sending;
  const cancel = useMutation(useTRPC().jobs.cancel.mutationOptions());

  function cancelAndRevert(jobId: string): void {
    cancel.mutate(
      { jobId },
      { onSuccess: () => open({ kind: 'revert', undo: false, afterJobId: jobId }) },
    );
  }

  return (
    <>
      {job && working && checkpointed && !inCopy && (
        <Button
          size="sm"
          icon={Undo2}
          pending={cancel.isPending}
          onClick={() => cancelAndRevert(job.id)}
        >
          Cancel and revert
        </Button>
      )}
      {can === 'apply' && (
        <>
          <Button size="sm" icon={GitMerge} onClick={() => open({ kind: 'apply' })}>
            Apply
          </Button>
          <Button size="sm" icon={Trash2} onClick={() => open({ kind: 'discard' })}>
            Discard
          </Button>
        </>
      )}
      {can === 'revert' && (
        <Button size="sm" icon={Undo2} onClick={() => open({ kind: 'revert', undo: false })}>
          Revert
        </Button>
      )}
      {(can === 'undoRevert' || (can && partlyReverted)) && (
        <Button size="sm" icon={Redo2} onClick={() => open({ kind: 'revert', undo: true })}>
          Undo revert
        </Button>
      )}
    </>
  );
}
