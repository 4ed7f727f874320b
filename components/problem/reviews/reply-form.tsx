import { useMutation } from '@tanstack/react-query';
import type { FormEvent, ReactNode, Ref } from 'react';
import { useTRPC } from '@/components/api/trpc';
import { PasteField } from '@/components/shell/drafts/paste-field';
import type { Draft } from '@/components/shell/drafts/use-draft';
import { useOpenDialog } from '@/components/problem/open-dialog';
import { Button } from '@/components/ui/button';
import { ErrorNotice } from '@/components/ui/error-notice';
import type { ReviewerProps } from './reviewer-badge';

interface ReplyFormProps extends ReviewerProps {
  draft: Draft;
  fieldRef: Ref<HTMLTextAreaElement>;
}

/** Saves a pasted reply, and opens its receipt. */
export function ReplyForm({ problem, reviewer, draft, fieldRef }: ReplyFormProps): ReactNode {
  const trpc = useTRPC();
  const open = useOpenDialog();
  const add = useMutation(trpc.reviews.addReply.mutationOptions({ meta: { inlineError: true } }));

  async function save(): Promise<void> {
    const reply = { problemId: problem.id, reviewer: reviewer.name, body: draft.text };
    const { replyId } = await add.mutateAsync(reply);

    draft.markSaved();
    open({ kind: 'reply', replyId });
  }

  function submit(event: FormEvent): void {
    event.preventDefault();
    save().catch(() => undefined); // Shown below, from `add.error`.
  }

  return (
    <form onSubmit={submit} className="space-y-2">
      <PasteField
        ref={fieldRef}
        draft={draft}
        hideLabel
        placeholder={`Paste ${reviewer.name}’s whole reply`}
        minRows={2}
        maxRows={10}
      />
      <ErrorNotice error={add.error} />
      {draft.unsaved && (
        <Button type="submit" pending={add.isPending} disabled={!draft.text.trim()}>
          Save reply
        </Button>
      )}
    </form>
  );
}
