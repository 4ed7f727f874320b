import { useMutation } from '@tanstack/react-query';
import { Check } from 'lucide-react';
import type { ReactNode } from 'react';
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
