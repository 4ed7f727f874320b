import { lazy, type ReactNode } from 'react';
import { Deferred } from '@/components/ui/deferred';

const SendFlow = lazy(() => import('./send-flow'));

interface SendDialogProps {
  problemIds: number[];
  open: boolean;
  onOpenChange: (open: boolean) => void;
}

/** Shows exactly what will be sent for one or several problems, and sends it. */
export function SendDialog({ problemIds, open, onOpenChange }: SendDialogProps): ReactNode {
  if (!open) return null;

  return (
    <Deferred fallback={null}>
      <SendFlow
        key={problemIds.join()}
        problemIds={problemIds}
        onClose={() => onOpenChange(false)}
      />
    </Deferred>
  );
}
