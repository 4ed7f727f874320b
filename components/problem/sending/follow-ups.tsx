import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { useTRPC } from '@/components/api/trpc';
import { Button } from '@/components/ui/button';
import { ConfirmDialog } from '@/components/ui/confirm-dialog';
import type { Sending } from './types';

interface FollowUpsProps {
  sending: Sending;
  onContinue: () => void;
  onSend: () => void;
}

/** The ways on from an implementation that fell short. */
export function FollowUps({ sending, onContinue, onSend }: FollowUpsProps): ReactNode {
  const reopen = useMutation(
    useTRPC().sending.reopenWithFailure.mutationOptions({ meta: { inlineError: true } }),
  );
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
        confirmLabel="Reopen"
        onConfirm={() => reopen.mutateAsync({ sendingId: sending.id })}
        onClose={() => setReopening(false)}
      >
        {sending.can === 'revert' && (
          <p className="text-sm">The changed files stay as they are. You can still revert them.</p>
        )}
      </ConfirmDialog>
    </div>
  );
}
