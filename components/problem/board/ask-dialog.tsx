import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTRPC } from '@/components/api/trpc';
import { DraftTextarea } from '@/components/shell/drafts/draft-fields';
import { useDraft } from '@/components/shell/drafts/use-draft';
import type { Point, Problem } from '@/components/problem/types';
import { FormDialog } from '@/components/ui/form-dialog';
import { toastSuccess } from '@/components/ui/toast';
import type { Participant } from './participants';

interface AskDialogProps {
  problem: Problem;
  point: Point;
  participant: Participant;
  onClose: () => void;
}

export function AskDialog({ problem, point, participant, onClose }: AskDialogProps): ReactNode {
  const { reviewer, label } = participant;
  const { key } = point;
  const ask = useMutation(useTRPC().board.ask.mutationOptions({ meta: { inlineError: true } }));
  const field = `ask:${key}:${reviewer ?? ''}`;
  const question = useDraft(problem.id, field, `Question for ${label} about ${key}`);
  const delivery = deliveryTo(problem, participant);

  async function save(): Promise<void> {
    await ask.mutateAsync({ problemId: problem.id, key, reviewer, question: question.text });
    question.markSaved();
    toastSuccess('Question saved', delivery);
  }

  return (
    <FormDialog
      title={`Ask ${label} about ${key}`}
      description={point.topic}
      submitLabel="Save question"
      submitDisabled={!question.text.trim()}
      onSubmit={save}
      onClose={onClose}
    >
      <DraftTextarea draft={question} label="Question" hint={delivery} autoFocus />
    </FormDialog>
  );
}

function deliveryTo({ reviewers }: Problem, { reviewer, label }: Participant): string {
  if (reviewer === null) return 'It goes to the primary alone, with the next analysis.';

  const runs = reviewers.some(({ name, runner }) => name === reviewer && runner === 'approved');
  const when = runs ? 'when you next run it' : 'in the next text that you copy for it';
  return `It goes to ${label} alone, ${when} under Reviews.`;
}
