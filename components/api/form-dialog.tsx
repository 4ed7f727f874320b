import { useId, type FormEvent, type ReactNode } from 'react';
import { Dialog, type DialogProps } from '@/components/ui/dialog';
import { useSubmission, type Submission } from './submission';

type FormDialogProps<Result> = Omit<DialogProps, 'footer'> & Submission<Result>;

/** A dialog whose body is a form, so Enter and Ctrl-Enter submit it. Render it only while open. */
export function FormDialog<Result>(props: FormDialogProps<Result>): ReactNode {
  const formId = useId();
  const { submit, close, footer } = useSubmission(props, formId);

  function onSubmit(event: FormEvent): void {
    event.preventDefault();
    event.stopPropagation();
    submit();
  }

  return (
    <Dialog {...props} footer={footer} onClose={close}>
      <form id={formId} onSubmit={onSubmit} className="space-y-4">
        {props.children}
      </form>
    </Dialog>
  );
}
