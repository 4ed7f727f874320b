import { useMutation } from '@tanstack/react-query';
import { useEffect, useRef, useState, type FormEvent, type ReactNode } from 'react';
import { useTRPC } from '@/components/api/trpc';
import { useSeen } from '@/components/api/use-seen';
import { DraftTextarea } from '@/components/shell/drafts/draft-fields';
import { saveDrafts, useDraft, type Draft } from '@/components/shell/drafts/use-draft';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { ErrorNotice } from '@/components/ui/error-notice';
import { Note } from './note';
import type { Passage } from './passages';
import type { Comment, PlanProps } from './types';
import { COMMENT_FIELD } from './unsaved-comments';

export interface Commenting {
  words: Draft;
  body: Draft;
  /** A draft keeps it open, through a reload too. */
  isOpen: boolean;
  /** What had the focus when the person last asked to comment. */
  opener: { element: Element | null } | null;
  start: (words?: string) => void;
  end: () => void;
}

export function useCommenting(problemId: number, { id, key }: Passage): Commenting {
  const on = key ?? 'the plan';
  const words = useDraft(problemId, `plan-comment-words:${id}`, `Words of ${on} to comment on`);
  const body = useDraft(problemId, COMMENT_FIELD + id, `Comment on ${on}`);
  const [opener, setOpener] = useState<Commenting['opener']>(null);

  return {
    words,
    body,
    opener,
    isOpen: opener !== null || body.unsaved || words.unsaved,
    start(selected) {
      if (selected) words.setText(selected);
      setOpener({ element: document.activeElement });
    },
    end() {
      if (opener?.element instanceof HTMLElement) opener.element.focus({ preventScroll: true });
      setOpener(null);
    },
  };
}

interface CommentFormProps extends PlanProps {
  passage: Passage;
  commenting: Commenting;
}

export function CommentForm({ problem, plan, passage, commenting }: CommentFormProps): ReactNode {
  const { words, body, opener, end } = commenting;
  const field = useRef<HTMLTextAreaElement>(null);
  const asSeen = useSeen(plan.analysisId);
  const comment = useMutation(
    useTRPC().challenges.comment.mutationOptions({ meta: { inlineError: true } }),
  );

  useEffect(() => {
    if (opener) field.current?.focus();
  }, [opener]);

  async function save(event: FormEvent): Promise<void> {
    event.preventDefault();
    if (comment.isPending) return;

    const written = { problemId: problem.id, key: passage.key, words: words.text, body: body.text };
    const saving = asSeen((analysisId) => comment.mutateAsync({ ...written, analysisId }));
    if (await saveDrafts([words, body], saving)) end();
  }

  function discard(): void {
    words.discard();
    body.discard();
    end();
  }

  return (
    <form className="space-y-2 rounded-lg border p-3" onSubmit={(event) => void save(event)}>
      <Words text={words.text} />
      <DraftTextarea ref={field} draft={body} required minRows={2} />
      <ErrorNotice error={comment.error} />
      <div className="flex gap-2">
        <Button size="sm" type="submit" pending={comment.isPending}>
          Save comment
        </Button>
        <Button size="sm" variant="ghost" onClick={discard}>
          Discard
        </Button>
      </div>
    </form>
  );
}

export function SavedComment({ comment }: { comment: Comment }): ReactNode {
  const { id: commentId, words, body, standing } = comment;
  const withdraw = useMutation(useTRPC().challenges.withdrawComment.mutationOptions());

  const heading = (
    <>
      <span className="font-medium">You</span>
      {!standing && <Badge>On an earlier version</Badge>}
      <Button
        size="sm"
        variant="ghost"
        className="-my-1 -mr-1 ml-auto"
        pending={withdraw.isPending}
        onClick={() => withdraw.mutate({ commentId })}
      >
        Withdraw
      </Button>
    </>
  );

  return (
    <Note
      aria-label="Your comment"
      heading={heading}
      className={standing ? 'border-info-line' : 'text-muted'}
    >
      <Words text={words} />
      <p className="whitespace-pre-wrap">{body}</p>
    </Note>
  );
}

function Words({ text }: { text: string }): ReactNode {
  if (!text) return null;

  return (
    <blockquote className="border-info-line text-muted line-clamp-4 border-l-2 pl-3 whitespace-pre-wrap">
      {text}
    </blockquote>
  );
}
