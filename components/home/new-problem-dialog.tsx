import { useRouter } from 'next/navigation';
import { lazy, useState, type ReactNode } from 'react';
import { FormDialog } from '@/components/api/form-dialog';
import { DraftInput, DraftTextarea } from '@/components/shell/drafts/draft-fields';
import { useDraft } from '@/components/shell/drafts/use-draft';
import { problemHref, useProblemId } from '@/components/shell/navigation';
import { useProblemList } from '@/components/shell/tree/problem-list';
import { Checkbox } from '@/components/ui/checkbox';
import { Deferred } from '@/components/ui/deferred';

const RelatedDecisions = lazy(() => import('@/components/memory/related-decisions'));

interface NewProblemDialogProps {
  onClose: () => void;
  /** Without it, the open problem is offered as the parent. */
  parentId?: number;
}

export function NewProblemDialog({ parentId, onClose }: NewProblemDialogProps): ReactNode {
  const router = useRouter();
  const title = useDraft(parentId ?? null, 'new-problem:title', 'Title of a new problem');
  const context = useDraft(parentId ?? null, 'new-problem:context', 'Context of a new problem');

  const openId = useProblemId();
  const parent = useProblemList().data?.find(({ id }) => id === (parentId ?? openId));
  const [nested, setNested] = useState(parentId !== undefined);
  const under = nested ? (parentId ?? parent?.id) : null;

  return (
    <FormDialog
      title={parentId ? 'New sub-problem' : 'New problem'}
      onClose={onClose}
      submitLabel="Create problem"
      submitDisabled={!title.text.trim()}
      drafts={[title, context]}
      onSubmit={(api) =>
        api.problems.create.mutate({ title: title.text, context: context.text, parentId: under })
      }
      leadsAway
      onSaved={({ problemId }) => router.push(problemHref(problemId))}
    >
      <DraftInput autoFocus draft={title} label="Title" placeholder="What has to be decided?" />
      <DraftTextarea
        optional
        draft={context}
        label="Context"
        minRows={5}
        placeholder="What happens now, what should happen, and what must not change."
        hint="The agents read this. Markdown works."
      />
      {parent && (
        <Checkbox
          label={`Part of #${parent.id} ${parent.title}`}
          hint="The agents also get that problem's context and decision."
          checked={nested}
          onChange={setNested}
        />
      )}
      <Deferred>
        <RelatedDecisions title={title.text} context={context.text} />
      </Deferred>
    </FormDialog>
  );
}
