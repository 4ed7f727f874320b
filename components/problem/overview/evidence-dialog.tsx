import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTRPC } from '@/components/api/trpc';
import { DraftInput, DraftTextarea } from '@/components/shell/drafts/draft-fields';
import { useDraft } from '@/components/shell/drafts/use-draft';
import type { Problem } from '@/components/problem/types';
import { FormDialog } from '@/components/ui/form-dialog';

interface EvidenceDialogProps {
  problem: Problem;
  onClose: () => void;
}

export function EvidenceDialog({ problem, onClose }: EvidenceDialogProps): ReactNode {
  const problemId = problem.id;
  const quote = useDraft(problemId, 'evidence:quote', 'Quote');
  const source = useDraft(problemId, 'evidence:source', 'Source');
  const add = useMutation(
    useTRPC().problems.addEvidence.mutationOptions({ meta: { inlineError: true } }),
  );

  async function save(): Promise<void> {
    await add.mutateAsync({ problemId, quote: quote.text, source: source.text });
    quote.markSaved();
    source.markSaved();
  }

  return (
    <FormDialog
      title="Add evidence"
      description="A quote from a project file is checked against that file."
      submitLabel="Add evidence"
      submitDisabled={!quote.text.trim()}
      onSubmit={save}
      onClose={onClose}
    >
      <DraftTextarea draft={quote} autoFocus spellCheck={false} className="font-mono text-xs" />
      <DraftInput draft={source} optional placeholder="src/db.ts:42, or a URL" spellCheck={false} />
    </FormDialog>
  );
}
