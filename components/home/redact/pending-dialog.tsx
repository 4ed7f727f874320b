import { useMutation, useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { ConfirmDialog } from '@/components/api/confirm-dialog';
import { useLongWork } from '@/components/api/long-work';
import { useTRPC, useTRPCClient, type RouterOutputs } from '@/components/api/trpc';
import { Button } from '@/components/ui/button';
import { ErrorNotice } from '@/components/ui/error-notice';
import { plural } from '@/components/ui/format';
import { Consequences } from './consequences';
import { removeForGood } from './remove-for-good';

type Pending = RouterOutputs['redactions']['pending'][number];

interface PendingDialogProps {
  waiting: Pending[];
  wasDeclined?: boolean;
  onClose: () => void;
}

export function PendingDialog({ waiting, wasDeclined, onClose }: PendingDialogProps): ReactNode {
  // One that arrives while the dialog is open has not been read, and is not confirmed with these.
  const [shown] = useState(waiting);
  const input = { what: { confirm: shown.map(({ tombstoneId }) => tombstoneId) } };

  const client = useTRPCClient();
  const [previewing, redacting] = [useLongWork(), useLongWork()];
  const preview = useQuery({
    queryKey: ['redactionPreview', input],
    queryFn: () =>
      previewing.follow((workId) => client.redactions.preview.mutate({ ...input, workId }), 'stop'),
    meta: { live: false },
    gcTime: 0,
  });

  const decline = useMutation(useTRPC().redactions.decline.mutationOptions({ onSuccess: onClose }));
  const keep = (
    <Button
      pending={decline.isPending}
      onClick={() => decline.mutate({ tombstoneIds: input.what.confirm })}
    >
      Decline, and keep the text
    </Button>
  );

  return (
    <ConfirmDialog
      title="Confirm redactions"
      size="md"
      submitLabel="Remove for good"
      destructive
      otherButton={previewing.controls ?? redacting.controls ?? (wasDeclined ? undefined : keep)}
      submitDisabled={!preview.data}
      onSubmit={(api) => removeForGood(api, redacting.follow, input)}
      onClose={onClose}
    >
      <div className="space-y-4 text-sm">
        <ul className="space-y-3">
          {shown.map((each) => (
            <PendingItem key={each.tombstoneId} pending={each} />
          ))}
        </ul>
        {preview.data && <Consequences preview={preview.data} />}
        <p className="text-muted">
          A text that you keep is still left out of pushes and of the whole ledger’s export.
        </p>
        <ErrorNotice error={preview.error} onRetry={() => void preview.refetch()} />
      </div>
    </ConfirmDialog>
  );
}

function PendingItem({ pending }: { pending: Pending }): ReactNode {
  const { subject, name, reason, excerpt, removedCharacters, addsWords } = pending;

  return (
    <li className="space-y-1 wrap-anywhere">
      <p>
        <span className="font-medium">
          The {name} in {subject}
        </span>{' '}
        <span className="text-muted">loses {plural(removedCharacters, 'character')}</span>
      </p>
      <p className="bg-subtle rounded-md border px-2.5 py-1.5 font-mono text-xs">{excerpt}</p>
      {reason && <p className="text-muted">Reason: {reason}</p>}
      {addsWords && (
        <p className="text-danger">Its masked copy has words that the text here has not.</p>
      )}
    </li>
  );
}
