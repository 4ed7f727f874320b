import { useState, type ReactNode } from 'react';
import { ConfirmDialog } from '@/components/api/confirm-dialog';
import { Button } from '@/components/ui/button';
import type { Sending } from './types';

interface FollowUpsProps {
  sending: Sending;
  onContinue: () => void;
  onSend: () => void;
}

/** The ways on from an implementation that fell short. */
export function FollowUps({ sending, onContinue, onSend }: FollowUpsProps): ReactNode {
  const [reopening, setReopening] = useState(false);

  return (
    <div role="group" aria-label="Follow up" className="flex flex-wrap gap-2">
      <Button size="sm" onClick={onContinue}>
        Continue with an addendum
      </Button>
      <Button size="sm" onClick={onSend}>
        Retry, or try another agent
      </Button>
      <Button size="sm" onClick={() => setReopening(true)}>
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
    </div>
  );
}
