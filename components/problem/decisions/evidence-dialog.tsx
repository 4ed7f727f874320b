import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTRPC } from '@/components/api/trpc';
import { DraftInput, DraftTextarea } from '@/components/shell/drafts/draft-fields';
import { useDraft } from '@/components/shell/drafts/use-draft';
import type { Problem } from '@/components/problem/types';
import { FormDialog } from '@/components/ui/form-dialog';
import type { Alternative } from './choices';

interface EvidenceDialogProps {
  problem: Problem;
  alternative: Alternative;
  onClose: () => void;
}

export function EvidenceDialog({ problem, alternative, onClose }: EvidenceDialogProps): ReactNode {
  const add = useMutation(
    useTRPC().problems.addEvidence.mutationOptions({ meta: { inlineError: true } }),
  );
  const field = `alternative:${alternative.id}`;
  const quote = useDraft(problem.id, `${field}:quote`, 'Quote for an alternative');
  const source = useDraft(problem.id, `${field}:source`, 'Source of a quote for an alternative');

  async function save(): Promise<void> {
    await add.mutateAsync({
      problemId: problem.id,
      alternativeId: alternative.id,
      quote: quote.text,
      source: source.text,
    });
    quote.markSaved();
    source.markSaved();
  }

  return (
    <FormDialog
      title="Add evidence"
      description={alternative.title}
      submitLabel="Add evidence"
      submitDisabled={!quote.text.trim()}
      onSubmit={save}
      onClose={onClose}
    >
      <DraftTextarea draft={quote} label="Quote" className="font-mono" autoFocus />
      <DraftInput
        draft={source}
        label="Source"
        hint="With a place such as src/cache.ts:12, the quote is checked against the file."
        optional
      />
    </FormDialog>
  );
}
