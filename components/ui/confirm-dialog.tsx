import { useState, type ReactNode } from 'react';
import { Button } from './button';
import { Dialog, type DialogProps } from './dialog';
import { ErrorNotice } from './error-notice';

interface ConfirmDialogProps extends Omit<DialogProps, 'footer'> {
  /** Names the action, as in "Delete problem". */
  confirmLabel: string;
  destructive?: boolean;
  confirmDisabled?: boolean;
  /**
   * The dialog closes when this resolves, and shows the error when it rejects. Pass a
   * `mutateAsync` whose mutation has `meta: { inlineError: true }`.
   */
  onConfirm: () => unknown;
}

export function ConfirmDialog({ open = true, ...props }: ConfirmDialogProps): ReactNode {
  // Mounted afresh each time, so that an earlier failure is not shown again.
  return open && <Confirmation {...props} />;
}

function Confirmation({
  confirmLabel,
  destructive = false,
  confirmDisabled,
  onConfirm,
  onClose,
  children,
  ...dialog
}: ConfirmDialogProps): ReactNode {
  const [pending, setPending] = useState(false);
  const [error, setError] = useState<unknown>(null);

  async function confirm(): Promise<void> {
    setPending(true);
    setError(null);

    try {
      await onConfirm();
      onClose();
    } catch (failure) {
      setError(failure);
    } finally {
      setPending(false);
    }
  }

  // The error is in the footer because a long body would scroll it out of sight.
  const footer = (
    <>
      <ErrorNotice error={error} className="mb-1 w-full" />
      <Button onClick={onClose}>Cancel</Button>
      <Button
        variant={destructive ? 'danger' : 'primary'}
        pending={pending}
        disabled={confirmDisabled}
        onClick={() => void confirm()}
      >
        {confirmLabel}
      </Button>
    </>
  );

  return (
    <Dialog size="sm" onClose={onClose} footer={footer} {...dialog}>
      {children}
    </Dialog>
  );
}
