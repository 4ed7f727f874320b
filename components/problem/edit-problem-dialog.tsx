import { useMutation } from '@tanstack/react-query';
import { useId, type FormEvent, type ReactNode } from 'react';
import { useTRPC } from '@/components/api/trpc';
import { DraftInput, DraftTextarea } from '@/components/shell/drafts/draft-fields';
import { saveDrafts, useDraft } from '@/components/shell/drafts/use-draft';
import { Button } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { ErrorNotice } from '@/components/ui/error-notice';
import type { ProblemDialogProps } from './types';

export function EditProblemDialog({ problem, onClose }: ProblemDialogProps): ReactNode {
  const trpc = useTRPC();
  const formId = useId();
  const title = useDraft(problem.id, 'title', 'Title', problem.title);
  const context = useDraft(problem.id, 'context', 'Context', problem.context);
  const edit = useMutation(trpc.problems.edit.mutationOptions({ meta: { inlineError: true } }));

  async function save(event: FormEvent): Promise<void> {
    event.preventDefault();
    const changes = { problemId: problem.id, title: title.text, context: context.text };
    if (await saveDrafts([title, context], edit.mutateAsync(changes))) onClose();
  }

  function discard(): void {
    title.discard();
    context.discard();
    onClose();
  }

  const edited = title.unsaved || context.unsaved;
  const footer = (
    <>
      <Button onClick={discard}>{edited ? 'Discard changes' : 'Cancel'}</Button>
      <Button
        type="submit"
        form={formId}
        variant="primary"
        pending={edit.isPending}
        disabled={!edited || !title.text.trim()}
      >
        Save
      </Button>
    </>
  );

  return (
    <Dialog
      title="Edit problem"
      description={problem.state === 'approved' && 'Saving a change makes the approval stale.'}
      size="lg"
      footer={footer}
      onClose={onClose}
    >
      <form id={formId} onSubmit={(event) => void save(event)} className="space-y-2">
        <DraftInput draft={title} autoFocus />
        <DraftTextarea draft={context} minRows={8} hint="Every agent reads this. Markdown works." />
        <ErrorNotice error={edit.error} />
      </form>
    </Dialog>
  );
}
