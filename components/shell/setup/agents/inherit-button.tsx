import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { useTRPC } from '@/components/api/trpc';
import { Button } from '@/components/ui/button';
import { ConfirmDialog } from '@/components/ui/confirm-dialog';

const WORDING = {
  primary: {
    label: 'Use global primary and models',
    loss: "This project's own primary, its commands and its default models are removed.",
  },
  reviewers: {
    label: 'Use global reviewers',
    loss: "This project's own reviewers, their runners and their models are removed. Their replies stay in the ledger.",
  },
};

/** Asks first, because only a terminal can put a command back. */
export function InheritButton({ group }: { group: keyof typeof WORDING }): ReactNode {
  const trpc = useTRPC();
  const [asking, setAsking] = useState(false);
  const inherit = useMutation(
    trpc.settings.inherit.mutationOptions({ meta: { inlineError: true } }),
  );
  const { label, loss } = WORDING[group];

  return (
    <>
      <Button variant="ghost" onClick={() => setAsking(true)}>
        {label}
      </Button>
      <ConfirmDialog
        open={asking}
        title={`${label}?`}
        description={loss}
        confirmLabel={label}
        onConfirm={() => inherit.mutateAsync({ group })}
        onClose={() => setAsking(false)}
      />
    </>
  );
}
