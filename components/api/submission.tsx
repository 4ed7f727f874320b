import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { ErrorNotice } from '@/components/ui/error-notice';
import { useTRPCClient, type LedgerClient } from './trpc';

export interface Submission<Result> {
  /** Names the action, as in "Delete problem". */
  submitLabel: string;
  submitDisabled?: boolean;
  destructive?: boolean;
  /** The dialog shows the error if this rejects. Otherwise it closes, once the page is up to date. */
  onSubmit: (api: LedgerClient) => Result | Promise<Result>;
  /** Cleared once they are saved. */
  drafts?: { markSaved: () => void }[];
  onSaved?: (result: Result) => void;
  onClose: () => void;
}

/** A dialog's footer, and the way to submit it. With `formId`, its button submits that form. */
export function useSubmission<Result>(
  submission: Submission<Result>,
  formId?: string,
): { submit: () => void; footer: ReactNode } {
  const { submitLabel, submitDisabled, destructive, drafts = [], onSaved, onClose } = submission;
  const api = useTRPCClient();
  const { mutateAsync, isPending, error } = useMutation({
    meta: { inlineError: true },
    mutationFn: async (): Promise<Result> => await submission.onSubmit(api),
  });

  function finish(result: Result): void {
    for (const draft of drafts) draft.markSaved();
    onSaved?.(result);
    onClose();
  }

  function submit(): void {
    if (!isPending) mutateAsync().then(finish, () => undefined);
  }

  // The error is in the footer because a long body would scroll it out of sight.
  const footer = (
    <>
      <ErrorNotice error={error} className="mb-1 w-full" />
      <Button onClick={onClose}>Cancel</Button>
      <Button
        {...(formId ? { type: 'submit', form: formId } : { onClick: submit })}
        variant={destructive ? 'danger' : 'primary'}
        pending={isPending}
        disabled={submitDisabled && !isPending}
      >
        {submitLabel}
      </Button>
    </>
  );
  return { submit, footer };
}
