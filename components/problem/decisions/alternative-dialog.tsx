import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTRPC } from '@/components/api/trpc';
import { DraftInput, DraftTextarea } from '@/components/shell/drafts/draft-fields';
import { useDraft } from '@/components/shell/drafts/use-draft';
import type { Problem } from '@/components/problem/types';
import { FormDialog } from '@/components/ui/form-dialog';
import type { Alternative } from './choices';

interface AlternativeDialogProps {
  problem: Problem;
  /** The one to edit. Without it, the dialog adds one. */
  alternative?: Alternative;
  onClose: () => void;
}

export function AlternativeDialog(props: AlternativeDialogProps): ReactNode {
  const { problem, alternative, onClose } = props;
  const { alternatives } = useTRPC();
  const add = useMutation(alternatives.add.mutationOptions({ meta: { inlineError: true } }));
  const edit = useMutation(alternatives.edit.mutationOptions({ meta: { inlineError: true } }));

  const field = `alternative:${alternative?.id ?? 'new'}`;
  const title = useDraft(problem.id, `${field}:title`, 'Alternative’s title', alternative?.title);
  const description = useDraft(
    problem.id,
    `${field}:description`,
    'Alternative’s description',
    alternative?.description,
  );

  async function save(): Promise<void> {
    const texts = { title: title.text, description: description.text };
    if (alternative) await edit.mutateAsync({ alternativeId: alternative.id, ...texts });
    else await add.mutateAsync({ problemId: problem.id, ...texts });

    title.markSaved();
    description.markSaved();
  }

  const isApproved = alternative?.selected && problem.state === 'approved';

  return (
    <FormDialog
      size="lg"
      title={alternative ? 'Edit alternative' : 'Add an alternative'}
      description={isApproved && 'You approved this one. After a change, you must approve again.'}
      submitLabel={alternative ? 'Save changes' : 'Add alternative'}
      submitDisabled={!title.text.trim()}
      onSubmit={save}
      onClose={onClose}
    >
      <DraftInput draft={title} label="Title" autoFocus />
      <DraftTextarea draft={description} label="Description" hint="Markdown" optional minRows={6} />
    </FormDialog>
  );
}
