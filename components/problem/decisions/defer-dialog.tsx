import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTRPC } from '@/components/api/trpc';
import { DraftTextarea } from '@/components/shell/drafts/draft-fields';
import { useDraft } from '@/components/shell/drafts/use-draft';
import type { Problem } from '@/components/problem/types';
import { FormDialog } from '@/components/ui/form-dialog';
import { ReturnDayField } from './return-day-field';

interface DeferDialogProps {
  problem: Problem;
  onClose: () => void;
}

export function DeferDialog({ problem, onClose }: DeferDialogProps): ReactNode {
  const defer = useMutation(
    useTRPC().decisions.defer.mutationOptions({ meta: { inlineError: true } }),
  );
  const rationale = useDraft(problem.id, 'deferral', 'Why you deferred it');
  const until = useDraft(problem.id, 'deferralDate', 'Bring it back');

  async function save(): Promise<void> {
    await defer.mutateAsync({
      problemId: problem.id,
      rationale: rationale.text,
      until: until.text,
    });
    rationale.markSaved();
    until.markSaved();
    window.scrollTo(0, 0);
  }

  return (
    <FormDialog
      title="Defer this problem"
      description="It stops asking for your attention. You can reopen it at any time."
      submitLabel="Defer"
      submitDisabled={!rationale.text.trim()}
      onSubmit={save}
      onClose={onClose}
    >
      <DraftTextarea draft={rationale} label="Why it can wait" autoFocus />
      <ReturnDayField draft={until} />
    </FormDialog>
  );
}
