import type { ReactNode } from 'react';
import { ConfirmDialog } from '@/components/api/confirm-dialog';
import type { LedgerClient } from '@/components/api/trpc';
import { plural } from '@/components/ui/format';
import { toastSuccess } from '@/components/ui/toast';

export default function CancelAllDialog({ onClose }: { onClose: () => void }): ReactNode {
  async function cancelAll(api: LedgerClient): Promise<void> {
    const { length } = (await api.jobs.cancelAll.mutate()).jobIds;
    toastSuccess(length > 0 ? `Stopping ${plural(length, 'job')}` : 'No job was running');
  }

  return (
    <ConfirmDialog
      destructive
      title="Stop every running job?"
      description="What the agents have written so far is kept, and so are the files they changed."
      submitLabel="Stop all jobs"
      onSubmit={cancelAll}
      onClose={onClose}
    />
  );
}
