import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { ConfirmDialog } from '@/components/api/confirm-dialog';
import { useLongWork } from '@/components/api/long-work';
import { useTRPCClient } from '@/components/api/trpc';
import { Button } from '@/components/ui/button';
import { ErrorNotice } from '@/components/ui/error-notice';
import { Field } from '@/components/ui/field';
import { Input } from '@/components/ui/input';
import { Textarea } from '@/components/ui/textarea';
import { Consequences } from './consequences';
import { removeForGood } from './remove-for-good';

interface RedactDialogProps {
  /** Its texts go whole. Without it, the person types the words. */
  eventId?: string;
  onClose: () => void;
}

export default function RedactDialog({ eventId, onClose }: RedactDialogProps): ReactNode {
  // Not a draft, which the browser would store.
  const [text, setText] = useState('');
  const [reason, setReason] = useState('');
  const what = eventId ? { eventId } : { text };
  const client = useTRPCClient();
  const { follow, controls } = useLongWork();
  const preview = useMutation({
    meta: { inlineError: true },
    mutationFn: (input: { what: typeof what }) =>
      follow((workId) => client.redactions.preview.mutate({ ...input, workId }), 'stop'),
  });

  function type(words: string): void {
    setText(words);
    preview.reset();
  }

  return (
    <ConfirmDialog
      title={eventId ? 'Redact this event’s texts' : 'Redact a secret'}
      size="md"
      submitLabel="Remove for good"
      destructive
      leadsAway
      otherButton={controls}
      submitDisabled={!preview.data}
      onSubmit={(api) => removeForGood(api, follow, { what, reason })}
      onClose={onClose}
    >
      <div className="space-y-4">
        {!eventId && (
          <Field
            label="Words to remove"
            hint="Also found in capitals, cut short, and encoded for a URL or in Base64."
          >
            <Textarea
              autoFocus
              minRows={2}
              autoComplete="off"
              spellCheck={false}
              value={text}
              onChange={({ target }) => type(target.value)}
              onSubmit={() => preview.mutate({ what })}
            />
          </Field>
        )}
        <Field label="Reason" optional hint="Kept in the audit trail.">
          <Input
            autoComplete="off"
            maxLength={2000}
            value={reason}
            onChange={({ target }) => setReason(target.value)}
          />
        </Field>
        {preview.data ? (
          <Consequences preview={preview.data} />
        ) : (
          <Button
            pending={preview.isPending}
            disabled={!eventId && text.trim() === ''}
            onClick={() => preview.mutate({ what })}
          >
            Show what would change
          </Button>
        )}
        <ErrorNotice error={preview.error} />
      </div>
    </ConfirmDialog>
  );
}
