import type { ReactNode } from 'react';
import { FormDialog } from '@/components/api/form-dialog';
import type { ProblemDialogProps } from '@/components/problem/types';
import { DraftInput, DraftTextarea } from '@/components/shell/drafts/draft-fields';
import { useDraft } from '@/components/shell/drafts/use-draft';

interface EvidenceDialogProps extends ProblemDialogProps {
  /** Without it, the evidence is the problem's own. */
  alternative?: { id: number; title: string };
}

export function EvidenceDialog({ problem, alternative, onClose }: EvidenceDialogProps): ReactNode {
  const field = alternative ? `alternative:${alternative.id}` : 'evidence';
  const whose = alternative ? ' for an alternative' : '';
  const quote = useDraft(problem.id, `${field}:quote`, `Quote${whose}`);
  const source = useDraft(problem.id, `${field}:source`, `Source of a quote${whose}`);
  const subject = { problemId: problem.id, alternativeId: alternative?.id };

  return (
    <FormDialog
      title="Add evidence"
      description={alternative?.title}
      submitLabel="Add evidence"
      submitDisabled={!quote.text.trim()}
      drafts={[quote, source]}
      onSubmit={(api) =>
        api.problems.addEvidence.mutate({ ...subject, quote: quote.text, source: source.text })
      }
      onClose={onClose}
    >
      <DraftTextarea
        draft={quote}
        label="Quote"
        autoFocus
        spellCheck={false}
        className="font-mono"
      />
      <DraftInput
        draft={source}
        label="Source"
        hint="A URL, or a place such as src/cache.ts:12, against which the quote is checked."
        optional
        spellCheck={false}
      />
    </FormDialog>
  );
}
