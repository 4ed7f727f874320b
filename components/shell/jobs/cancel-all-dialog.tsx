import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTRPC } from '@/components/api/trpc';
import { ConfirmDialog } from '@/components/ui/confirm-dialog';
import { plural } from '@/components/ui/format';
import { toastSuccess } from '@/components/ui/toast';

export default function CancelAllDialog({ onClose }: { onClose: () => void }): ReactNode {
  const trpc = useTRPC();
  const cancelAll = useMutation(
    trpc.jobs.cancelAll.mutationOptions({
      meta: { inlineError: true },
      onSuccess: ({ jobIds: { length } }) =>
        toastSuccess(length > 0 ? `Stopping ${plural(length, 'job')}` : 'No job was running'),
    }),
  );

  return (
    <ConfirmDialog
      destructive
      title="Stop every running job?"
      description="What the agents have written so far is kept, and so are the files they changed."
      confirmLabel="Stop all jobs"
      onConfirm={() => cancelAll.mutateAsync()}
      onClose={onClose}
    />
  );
}
