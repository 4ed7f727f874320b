import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTRPC } from '@/components/api/trpc';
import { DraftInput, DraftTextarea } from '@/components/shell/drafts/draft-fields';
import { useDraft } from '@/components/shell/drafts/use-draft';
import type { Problem } from '@/components/problem/types';
import { FormDialog } from '@/components/ui/form-dialog';
import { OwnWords } from './own-words';
import { reviewerLabel, type Disagreement } from './participants';

export const CLOSINGS = [
  {
    resolution: 'accept',
    button: 'Accept',
    action: 'Accept the objection',
    effect: 'The brief will tell the implementer to act on it.',
  },
  {
    resolution: 'reject',
    button: 'Reject',
    action: 'Reject the objection',
    effect: 'The brief will tell the implementer not to act on it.',
  },
  {
    resolution: 'own',
    button: 'Own solution',
    action: 'Answer with your own solution',
    effect: 'It goes into the brief, and is added to the alternatives.',
  },
  {
    resolution: 'defer',
    button: 'Defer',
    action: 'Defer the objection',
    effect: 'It stays on record, and is left out of the brief.',
  },
] as const;

export type Closing = (typeof CLOSINGS)[number];

interface ResolveDialogProps {
  problem: Problem;
  disagreement: Pick<Disagreement, 'id' | 'key' | 'reviewer'> & { argument: string | null };
  closing: Closing;
  onClose: () => void;
}

export function ResolveDialog(props: ResolveDialogProps): ReactNode {
  const { problem, disagreement, closing, onClose } = props;
  const { id, key, reviewer, argument } = disagreement;
  const { resolution, action, effect } = closing;
  const resolve = useMutation(
    useTRPC().board.resolve.mutationOptions({ meta: { inlineError: true } }),
  );

  const isOwn = resolution === 'own';
  const title = useDraft(problem.id, `own-solution:${id}`, `Own solution for ${key}`);
  const words = useDraft(problem.id, `resolution:${id}`, `Reply to the objection on ${key}`);

  async function save(): Promise<void> {
    const texts = isOwn ? { title: title.text, description: words.text } : { note: words.text };
    await resolve.mutateAsync({ disagreementId: id, resolution, ...texts });

    words.markSaved();
    if (isOwn) title.markSaved();
  }

  return (
    <FormDialog
      title={`${reviewerLabel(problem, reviewer)} on ${key}`}
      description={effect}
      submitLabel={action}
      submitDisabled={isOwn && !title.text.trim()}
      onSubmit={save}
      onClose={onClose}
    >
      {argument && <OwnWords text={argument} />}
      {isOwn && <DraftInput draft={title} label="What to do instead" autoFocus />}
      <DraftTextarea draft={words} label={isOwn ? 'Details' : 'Why'} optional autoFocus={!isOwn} />
    </FormDialog>
  );
}
