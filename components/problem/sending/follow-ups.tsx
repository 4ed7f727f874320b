import { useState, type ReactNode } from 'react';
import { ConfirmDialog } from '@/components/api/confirm-dialog';
import { Button } from '@/components/ui/button';
import type { SendingProps } from './types';

/** The other ways on from an implementation that fell short. */
export function FollowUps({
  sending,
  onSend,
}: Pick<SendingProps, 'sending'> & { onSend: () => void }): ReactNode {
  const [reopening, setReopening] = useState(false);

  return (
    <>
      <Button variant="ghost" onClick={onSend}>
        Retry, or try another agent
      </Button>
      <Button variant="ghost" onClick={() => setReopening(true)}>
        Reopen with the failure
      </Button>
      <ConfirmDialog
        open={reopening}
        title="Reopen this problem?"
        description="The selection and its approval are taken back. The failure, the report and the output of failed checks become a note for the next analysis."
        submitLabel="Reopen"
        onSubmit={(api) => api.sending.reopenWithFailure.mutate({ sendingId: sending.id })}
        onClose={() => setReopening(false)}
      >
        {sending.can === 'revert' && (
          <p className="text-sm">The changed files stay as they are. You can still revert them.</p>
        )}
      </ConfirmDialog>
    </>
  );
}
