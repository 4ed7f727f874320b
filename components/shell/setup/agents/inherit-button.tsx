import { useState, type ReactNode } from 'react';
import { ConfirmDialog } from '@/components/api/confirm-dialog';
import { Button } from '@/components/ui/button';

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
  const [asking, setAsking] = useState(false);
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
        submitLabel={label}
        onSubmit={(api) => api.settings.inherit.mutate({ group })}
        onClose={() => setAsking(false)}
      />
    </>
  );
}
