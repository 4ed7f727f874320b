import { useRouter } from 'next/navigation';
import type { ReactNode } from 'react';
import { FormDialog } from '@/components/api/form-dialog';
import { DraftTextarea } from '@/components/shell/drafts/draft-fields';
import { useDraft } from '@/components/shell/drafts/use-draft';
import { problemHref } from '@/components/shell/navigation';
import type { ProblemDialogProps } from '../types';

export function RevisitDialog({ problem, onClose }: ProblemDialogProps): ReactNode {
  const router = useRouter();
  const reason = useDraft(problem.id, 'revisit', 'What has changed');

  return (
    <FormDialog
      title="Revisit this decision"
      description="A new problem opens with this one’s context, evidence and dissent. This decision stands until you approve the new one."
      submitLabel="Revisit"
      onSubmit={(api) => api.records.revisit.mutate({ id: `p-${problem.id}`, reason: reason.text })}
      onSaved={({ created, problemId }) => {
        if (created) reason.markSaved();
        router.push(problemHref(problemId));
      }}
      onClose={onClose}
    >
      <DraftTextarea draft={reason} optional autoFocus />
    </FormDialog>
  );
}
