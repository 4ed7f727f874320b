import { useMutation } from '@tanstack/react-query';
import { useRef, type ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { ErrorNotice } from '@/components/ui/error-notice';
import { useTRPCClient, type LedgerClient } from './trpc';

export interface Submission<Result> {
  /** Names the action, as in "Delete problem". */
  submitLabel: string;
  submitDisabled?: boolean;
  destructive?: boolean;
  /** In place of Cancel. */
  otherButton?: ReactNode;
  /** The dialog shows the error if this rejects. Otherwise it closes, once the page is up to date. */
  onSubmit: (api: LedgerClient) => Result | Promise<Result>;
  /** Cleared once they are saved. */
  drafts?: { markSaved: () => void }[];
  onSaved?: (result: Result) => void;
  /** `onSaved` goes to another page, so it need not wait for this one. */
  leadsAway?: boolean;
  onClose: () => void;
}

/** A dialog's footer, and the ways to submit and close it. With `formId`, it submits that form. */
export function useSubmission<Result>(
  submission: Submission<Result>,
  formId?: string,
): { submit: () => void; close: () => void; footer: ReactNode } {
  const { submitLabel, submitDisabled, destructive, drafts = [], leadsAway } = submission;
  const api = useTRPCClient();
  const isTaken = useRef(false);
  const isClosed = useRef(false);
  const { mutateAsync, isPending, error } = useMutation({
    meta: { inlineError: true },
    mutationFn: (saving: Promise<Result>) => saving,
  });

  // Only once: a save that ends after Escape must not close whichever dialog is open by then.
  function close(): void {
    if (!isClosed.current) submission.onClose();
    isClosed.current = true;
  }

  async function save(): Promise<Result> {
    const result = await submission.onSubmit(api);
    if (leadsAway) finish(result);
    return result;
  }

  function finish(result: Result): void {
    for (const draft of drafts) draft.markSaved();
    close();
    submission.onSaved?.(result);
  }

  function submit(): void {
    if (isTaken.current || submitDisabled) return;
    isTaken.current = true;
    mutateAsync(save()).then(leadsAway ? undefined : finish, () => (isTaken.current = false));
  }

  // The error is in the footer because a long body would scroll it out of sight.
  const footer = (
    <>
      <ErrorNotice error={error} className="mb-1 w-full" />
      {submission.otherButton ?? <Button onClick={close}>Cancel</Button>}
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
  return { submit, close, footer };
}
