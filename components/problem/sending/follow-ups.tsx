import { useMutation } from '@tanstack/react-query';
import { Check } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { ConfirmDialog } from '@/components/api/confirm-dialog';
import { useTRPC } from '@/components/api/trpc';
import { Button } from '@/components/ui/button';
import { plural } from '@/components/ui/format';
import type { SendingProps } from './types';

interface VerdictsProps extends SendingProps {
  onFix: () => void;
  onAccepted?: () => void;
}

/** Have it fixed, or accept it. */
export function Verdicts({ problem, sending, onFix, onAccepted }: VerdictsProps): ReactNode {
  const accept = useMutation(useTRPC().sending.accept.mutationOptions({ onSuccess: onAccepted }));
  const open = sending.findings.filter(({ isOpen }) => isOpen).length;
  const isClean = problem.nextStep === 'accept';

  return (
    <>
      {sending.isCurrent && problem.takes.includes('approval.amended') && (
        <Button onClick={onFix}>Have it fixed</Button>
      )}
      {sending.isLatestWork && problem.takes.includes('work.accepted') && (
        <Button
          variant={isClean && onAccepted ? 'primary' : 'secondary'}
          icon={Check}
          pending={accept.isPending}
          onClick={() => accept.mutate({ sendingId: sending.id })}
        >
          {isClean
            ? 'Accept'
            : open > 0
              ? `Accept with ${plural(open, 'open finding')}`
              : 'Accept as it is'}
        </Button>
      )}
    </>
  );
}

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
