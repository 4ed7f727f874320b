import type { ReactNode } from 'react';
import { Dialog, type DialogProps } from '@/components/ui/dialog';
import { useSubmission, type Submission } from './submission';

type ConfirmDialogProps = Omit<DialogProps, 'footer'> & Submission<unknown>;

/** Only its button submits it, so a stray Enter confirms nothing. */
export function ConfirmDialog({
  open = true,
  ...props
}: ConfirmDialogProps & { open?: boolean }): ReactNode {
  // Mounted afresh each time, so that an earlier failure is not shown again.
  return open && <Confirmation {...props} />;
}

function Confirmation(props: ConfirmDialogProps): ReactNode {
  const { close, footer } = useSubmission(props);
  return <Dialog size="sm" {...props} footer={footer} onClose={close} />;
}
