import { useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { ConfirmDialog } from '@/components/api/confirm-dialog';
import { useTRPCClient, type RouterOutputs } from '@/components/api/trpc';
import { ErrorNotice } from '@/components/ui/error-notice';
import { plural } from '@/components/ui/format';

type Pending = RouterOutputs['redactions']['pending'][number];
type Preview = RouterOutputs['redactions']['preview'];

interface PendingDialogProps {
  waiting: Pending[];
  onClose: () => void;
}

export function PendingDialog({ waiting, onClose }: PendingDialogProps): ReactNode {
  // One that arrives while the dialog is open has not been read, and is not confirmed with these.
  const [shown] = useState(waiting);
  const input = { what: { confirm: shown.map(({ tombstoneId }) => tombstoneId) } };

  const client = useTRPCClient();
  const preview = useQuery({
    queryKey: ['redactionPreview', input],
    queryFn: () => client.redactions.preview.mutate(input),
    meta: { live: false },
    gcTime: 0,
  });

  return (
    <ConfirmDialog
      title="Confirm redactions"
      size="md"
      submitLabel="Remove for good"
      destructive
      submitDisabled={!preview.data}
      onSubmit={(api) => api.redactions.redact.mutate(input)}
      onClose={onClose}
    >
      <div className="space-y-4 text-sm">
        <ul className="space-y-3">
          {shown.map((each) => (
            <PendingItem key={each.tombstoneId} pending={each} />
          ))}
        </ul>
        {preview.data && <Consequences preview={preview.data} />}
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

function Consequences({ preview }: { preview: Preview }): ReactNode {
  const { texts, scrubbedCopies, removedCopies, staleApprovals, checkpointFiles } = preview;

  const sentences = [
    `This changes ${plural(texts.length, 'text')} here and ${plural(scrubbedCopies.length, 'backup')}, and cannot be undone.`,
    removedCopies.length > 0 && `It deletes ${plural(removedCopies.length, 'damaged backup')}.`,
    ...staleApprovals.map((id) => `Problem #${id} must be approved again.`),
    checkpointFiles > 0 && 'Checkpoints of your own files still hold the text.',
  ];
  return <p>{sentences.filter(Boolean).join(' ')}</p>;
}
