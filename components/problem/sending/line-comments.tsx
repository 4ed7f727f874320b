import { useMutation } from '@tanstack/react-query';
import type { FormEvent, ReactNode } from 'react';
import { useTRPC } from '@/components/api/trpc';
import { DraftTextarea } from '@/components/shell/drafts/draft-fields';
import { saveDrafts, useDraft } from '@/components/shell/drafts/use-draft';
import { Button } from '@/components/ui/button';
import type { Sending } from './types';

type Comment = Sending['comments'][number];

interface CommentFormProps {
  problemId: number;
  place: Pick<Comment, 'path' | 'line' | 'removed'> & { sendingId: number };
  onDone: () => void;
}

export function CommentForm({ problemId, place, onDone }: CommentFormProps): ReactNode {
  const { sendingId, path, line, removed } = place;
  const comment = useMutation(useTRPC().sending.comment.mutationOptions());
  const body = useDraft(
    problemId,
    `comment:${sendingId}:${removed}:${line}:${path}`,
    `Comment on ${path}:${line}`,
  );

  async function save(event: FormEvent): Promise<void> {
    event.preventDefault();
    if (await saveDrafts([body], comment.mutateAsync({ ...place, body: body.text }))) onDone();
  }

  return (
    <form className="max-w-3xl" onSubmit={(event) => void save(event)}>
      <DraftTextarea draft={body} required autoFocus />
      <div className="flex gap-2">
        <Button size="sm" type="submit" pending={comment.isPending}>
          Save comment
        </Button>
        <Button size="sm" variant="ghost" onClick={onDone}>
          Cancel
        </Button>
      </div>
    </form>
  );
}

export function SavedComment({
  sendingId,
  comment,
}: {
  sendingId: number;
  comment: Comment;
}): ReactNode {
  const withdraw = useMutation(useTRPC().sending.withdrawComment.mutationOptions());
  const place = `${comment.path}:${comment.line}`;

  return (
    <article aria-label={`Your comment on ${place}`} className="text-sm">
      <div className="flex items-center justify-between gap-3">
        <p className="min-w-0 font-medium wrap-anywhere">You, on {place}</p>
        <Button
          size="sm"
          variant="ghost"
          pending={withdraw.isPending}
          onClick={() => withdraw.mutate({ sendingId, commentId: comment.id })}
        >
          Withdraw
        </Button>
      </div>
      <p className="whitespace-pre-wrap">{comment.body}</p>
    </article>
  );
}
