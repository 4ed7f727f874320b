import { useMutation } from '@tanstack/react-query';
import { useRouter } from 'next/navigation';
import type { ReactNode } from 'react';
import { useTRPC } from '@/components/api/trpc';
import { DraftTextarea } from '@/components/shell/drafts/draft-fields';
import { useDraft } from '@/components/shell/drafts/use-draft';
import { problemHref } from '@/components/shell/navigation';
import { FormDialog } from '@/components/ui/form-dialog';
import type { Problem } from '../types';

interface RevisitDialogProps {
  problem: Problem;
  onClose: () => void;
}

export function RevisitDialog({ problem, onClose }: RevisitDialogProps): ReactNode {
  const router = useRouter();
  const revisit = useMutation(
    useTRPC().records.revisit.mutationOptions({ meta: { inlineError: true } }),
  );
  const reason = useDraft(problem.id, 'revisit', 'What has changed');

  async function save(): Promise<void> {
    const successor = await revisit.mutateAsync({ id: `p-${problem.id}`, reason: reason.text });
    if (successor.created) reason.markSaved();
    router.push(problemHref(successor.problemId));
  }

  return (
    <FormDialog
      title="Revisit this decision"
      description="A new problem opens with this one’s context, evidence and dissent. This decision stands until you approve the new one."
      submitLabel="Revisit"
      onSubmit={save}
      onClose={onClose}
    >
      <DraftTextarea draft={reason} optional autoFocus />
    </FormDialog>
  );
}
