import { useId, useState, type ReactNode } from 'react';
import { Button } from './button';
import { Dialog, type DialogProps } from './dialog';
import { ErrorNotice } from './error-notice';

interface FormDialogProps extends Omit<DialogProps, 'open' | 'footer'> {
  submitLabel: string;
  submitDisabled?: boolean;
  /**
   * The dialog closes when this resolves, and shows the error when it rejects. Await a
   * `mutateAsync` whose mutation has `meta: { inlineError: true }`.
   */
  onSubmit: () => Promise<unknown>;
}

/** A dialog whose body is a form, so Enter and Ctrl-Enter submit it. Render it only while open. */
export function FormDialog({
  submitLabel,
  submitDisabled,
  onSubmit,
  onClose,
  children,
  ...dialog
}: FormDialogProps): ReactNode {
  const formId = useId();
  const [pending, setPending] = useState(false);
  const [error, setError] = useState<unknown>(null);

  function submit(event: { preventDefault: () => void }): void {
    event.preventDefault();
    setPending(true);
    setError(null);

    void onSubmit()
      .then(onClose, setError)
      .finally(() => setPending(false));
  }

  const footer = (
    <>
      <ErrorNotice error={error} className="mb-1 w-full" />
      <Button onClick={onClose}>Cancel</Button>
      <Button
        type="submit"
        form={formId}
        variant="primary"
        pending={pending}
        disabled={submitDisabled && !pending}
      >
        {submitLabel}
      </Button>
    </>
  );

  return (
    <Dialog onClose={onClose} footer={footer} {...dialog}>
      <form id={formId} onSubmit={submit} className="space-y-4">
        {children}
      </form>
    </Dialog>
  );
}
