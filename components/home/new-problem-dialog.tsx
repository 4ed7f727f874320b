import { useMutation } from '@tanstack/react-query';
import { useRouter } from 'next/navigation';
import { lazy, useId, useState, type FormEvent, type ReactNode } from 'react';
import { useTRPC } from '@/components/api/trpc';
import { DraftInput, DraftTextarea } from '@/components/shell/drafts/draft-fields';
import { useDraft } from '@/components/shell/drafts/use-draft';
import { problemHref, useProblemId } from '@/components/shell/navigation';
import { useProblemList } from '@/components/shell/tree/problem-list';
import { Button } from '@/components/ui/button';
import { Checkbox } from '@/components/ui/checkbox';
import { Deferred } from '@/components/ui/deferred';
import { Dialog } from '@/components/ui/dialog';
import { ErrorNotice } from '@/components/ui/error-notice';

const RelatedDecisions = lazy(() => import('@/components/memory/related-decisions'));

interface NewProblemDialogProps {
  open: boolean;
  onOpenChange: (open: boolean) => void;
  /** Without it, the open problem is offered as the parent. */
  parentId?: number;
}

export function NewProblemDialog({
  open,
  onOpenChange,
  parentId,
}: NewProblemDialogProps): ReactNode {
  return open && <OpenDialog parentId={parentId} onClose={() => onOpenChange(false)} />;
}

function OpenDialog({ parentId, onClose }: { parentId?: number; onClose: () => void }): ReactNode {
  const router = useRouter();
  const trpc = useTRPC();
  const formId = useId();
  const title = useDraft(parentId ?? null, 'new-problem:title', 'Title of a new problem');
  const context = useDraft(parentId ?? null, 'new-problem:context', 'Context of a new problem');

  const openId = useProblemId();
  const parent = useProblemList().data?.find(({ id }) => id === (parentId ?? openId));
  const [nested, setNested] = useState(parentId !== undefined);

  const create = useMutation(
    trpc.problems.create.mutationOptions({
      meta: { inlineError: true },
      onSuccess({ problemId }) {
        title.discard();
        context.discard();
        onClose();
        router.push(problemHref(problemId));
      },
    }),
  );

  function submit(event: FormEvent): void {
    event.preventDefault();
    event.stopPropagation();
    create.mutate({
      title: title.text,
      context: context.text,
      parentId: nested ? (parentId ?? parent?.id) : null,
    });
  }

  return (
    <Dialog
      title={parentId ? 'New sub-problem' : 'New problem'}
      onClose={onClose}
      footer={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button
            type="submit"
            form={formId}
            variant="primary"
            disabled={!title.text.trim()}
            pending={create.isPending}
          >
            Create problem
          </Button>
        </>
      }
    >
      <form id={formId} onSubmit={submit} className="space-y-2">
        <DraftInput
          autoFocus
          draft={title}
          label="Title"
          placeholder="What has to be decided?"
          readOnly={create.isPending}
        />
        <DraftTextarea
          optional
          draft={context}
          label="Context"
          minRows={5}
          placeholder="What happens now, what should happen, and what must not change."
          hint="The agents read this. Markdown works."
          readOnly={create.isPending}
        />
        {parent && (
          <Checkbox
            label={`Part of #${parent.id} ${parent.title}`}
            hint="The agents also get that problem's context and decision."
            checked={nested}
            onChange={setNested}
          />
        )}
        <Deferred fallback={null}>
          <RelatedDecisions title={title.text} context={context.text} />
        </Deferred>
        <ErrorNotice error={create.error} />
      </form>
    </Dialog>
  );
}
