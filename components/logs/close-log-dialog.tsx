import { useState, type ReactNode } from 'react';
import { FormDialog } from '@/components/api/form-dialog';
import { RadioCards } from '@/components/ui/radio-cards';

const ENDINGS = [
  { value: 'shipped', label: 'Shipped', description: 'The work is done.' },
  { value: 'abandoned', label: 'Abandoned', description: 'It will not be finished.' },
  { value: 'superseded', label: 'Superseded', description: 'It goes on somewhere else.' },
] as const;

export function CloseLogDialog({
  slug,
  onClose,
}: {
  slug: string;
  onClose: () => void;
}): ReactNode {
  const [ending, setEnding] = useState<(typeof ENDINGS)[number]['value']>('shipped');

  return (
    <FormDialog
      title="Close this log"
      description="It stays readable, takes no more entries, and cannot be opened again."
      submitLabel="Close for good"
      onSubmit={(api) => api.logs.close.mutate({ log: slug, ending })}
      onClose={onClose}
    >
      <RadioCards label="How it ended" options={ENDINGS} value={ending} onChange={setEnding} />
    </FormDialog>
  );
}
