import { useMutation } from '@tanstack/react-query';
import { Check } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTRPC, useTRPCClient } from '@/components/api/trpc';
import { Button } from '@/components/ui/button';
import { CopyButton } from '@/components/ui/copy-button';
import { toastError } from '@/components/ui/toast';
import type { Sending } from './types';

/** A sending that no job here will end: one by hand, or one from another copy of the ledger. */
export function AwaitingPerson({ sending }: { sending: Sending }): ReactNode {
  const trpc = useTRPC();
  const client = useTRPCClient();
  const markSent = useMutation(trpc.sending.markSent.mutationOptions());
  const abandon = useMutation(trpc.sending.abandon.mutationOptions());
  const { id: sendingId, byHand, workdir } = sending;

  function sentText(): Promise<string> {
    const request = client.sending.text.query({ sendingId });
    request.catch(toastError);
    return request;
  }

  return (
    <>
      <p className="text-muted text-sm">
        {workdir && byHand ? (
          <>
            Paste the brief into the tool that will do the work in{' '}
            <span className="font-mono text-xs wrap-anywhere">{workdir}</span>. Mark it as sent once
            the files have changed, so that the diff is complete. Nothing else is sent there
            meanwhile.
          </>
        ) : (
          'No job on this machine is carrying this out. It may be under way in another copy of the ledger.'
        )}
      </p>
      <div className="flex flex-wrap gap-2">
        {byHand && (
          <Button
            variant="primary"
            icon={Check}
            pending={markSent.isPending}
            onClick={() => markSent.mutate({ sendingId })}
          >
            Mark as sent
          </Button>
        )}
        {byHand && <CopyButton label="Copy again" text={sentText} />}
        <Button
          variant="ghost"
          pending={abandon.isPending}
          onClick={() => abandon.mutate({ sendingId })}
        >
          Abandon
        </Button>
      </div>
    </>
  );
}
