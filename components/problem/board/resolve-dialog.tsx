import type { ReactNode } from 'react';
import { FormDialog } from '@/components/api/form-dialog';
import type { ProblemDialogProps } from '@/components/problem/types';
import { DraftInput, DraftTextarea } from '@/components/shell/drafts/draft-fields';
import { useDraft } from '@/components/shell/drafts/use-draft';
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

interface ResolveDialogProps extends ProblemDialogProps {
  disagreement: Pick<Disagreement, 'id' | 'key' | 'reviewer'> & { argument: string | null };
  closing: Closing;
}

export function ResolveDialog(props: ResolveDialogProps): ReactNode {
  const { problem, disagreement, closing, onClose } = props;
  const { id, key, reviewer, argument } = disagreement;
  const { resolution, action, effect } = closing;

  const isOwn = resolution === 'own';
  const title = useDraft(problem.id, `own-solution:${id}`, `Own solution for ${key}`);
  const words = useDraft(problem.id, `resolution:${id}`, `Reply to the objection on ${key}`);
  const texts = isOwn ? { title: title.text, description: words.text } : { note: words.text };

  return (
    <FormDialog
      title={`${reviewerLabel(problem, reviewer)} on ${key}`}
      description={effect}
      submitLabel={action}
      submitDisabled={isOwn && !title.text.trim()}
      drafts={isOwn ? [title, words] : [words]}
      onSubmit={(api) => api.board.resolve.mutate({ disagreementId: id, resolution, ...texts })}
      onClose={onClose}
    >
      {argument && <OwnWords text={argument} />}
      {isOwn && <DraftInput draft={title} label="What to do instead" autoFocus />}
      <DraftTextarea draft={words} label={isOwn ? 'Details' : 'Why'} optional autoFocus={!isOwn} />
    </FormDialog>
  );
}
