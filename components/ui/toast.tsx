import { CircleAlert, CircleCheck, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Toaster as Sonner, toast } from 'sonner';
import { describeFailure } from './failure';
import { FixText } from './fix-text';
import { Spinner } from './spinner';

/** Long enough to read a fix, or to reach Undo. */
const LONG_MS = 15_000;

export function toastSuccess(message: string, description?: string): void {
  toast.success(message, { description });
}

export function toastWarning(message: string): void {
  toast.warning(message, { id: message, duration: LONG_MS });
}

export function toastUndo(message: string, undo: () => void): void {
  toast.success(message, { duration: LONG_MS, action: { label: 'Undo', onClick: () => undo() } });
}

/** It stays until the returned function is called. The same `id` again changes it in place. */
export function toastUnderWay(id: string, message: string, cancel?: () => void): () => void {
  const action = cancel && { label: 'Cancel', onClick: cancel };
  toast(message, { id, action, icon: <Spinner />, duration: Infinity, closeButton: false });
  return () => void toast.dismiss(id);
}

/** Failed mutations are shown this way already. The same failure twice makes one toast. */
export function toastError(error: unknown): void {
  const { message, fix } = describeFailure(error);

  toast.error(message, {
    id: message,
    duration: LONG_MS,
    description: fix && <FixText text={fix} />,
  });
}

export function Toaster(): ReactNode {
  return (
    <Sonner
      closeButton
      className="font-sans!"
      icons={{
        success: <CircleCheck aria-hidden className="text-success" />,
        error: <CircleAlert aria-hidden className="text-danger" />,
        close: <X aria-hidden className="size-3.5" />,
      }}
      toastOptions={{
        unstyled: true,
        classNames: {
          // An open dialog turns pointer events off for the rest of the page.
          toast:
            'bg-raised shadow-overlay pointer-events-auto flex w-full items-start gap-2.5 rounded-lg border p-3 text-sm data-[expanded=false]:data-[front=false]:*:opacity-0',
          icon: 'mt-0.5',
          content: 'min-w-0 flex-1',
          title: 'line-clamp-6 font-medium',
          description: 'text-muted mt-0.5',
          actionButton: 'text-accent hover:bg-hover -my-0.5 h-6 rounded-sm px-1.5 font-medium',
          closeButton:
            'text-faint hover:bg-hover order-last -my-0.5 -mr-1 grid size-6 shrink-0 place-items-center rounded-sm',
        },
      }}
    />
  );
}
