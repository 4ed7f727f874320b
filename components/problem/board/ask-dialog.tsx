import type { ReactNode } from 'react';
import { FormDialog } from '@/components/api/form-dialog';
import type { Point, Problem, ProblemDialogProps } from '@/components/problem/types';
import { DraftTextarea } from '@/components/shell/drafts/draft-fields';
import { useDraft } from '@/components/shell/drafts/use-draft';
import { toastSuccess } from '@/components/ui/toast';
import type { Participant } from './participants';

interface AskDialogProps extends ProblemDialogProps {
  point: Point;
  participant: Participant;
}

export function AskDialog({ problem, point, participant, onClose }: AskDialogProps): ReactNode {
  const { reviewer, label } = participant;
  const { key } = point;
  const field = `ask:${key}:${reviewer ?? ''}`;
  const question = useDraft(problem.id, field, `Question for ${label} about ${key}`);
  const asking = { problemId: problem.id, key, reviewer, question: question.text };
  const delivery = deliveryTo(problem, participant);

  return (
    <FormDialog
      title={`Ask ${label} about ${key}`}
      description={point.topic}
      submitLabel="Save question"
      submitDisabled={!question.text.trim()}
      drafts={[question]}
      onSubmit={(api) => api.board.ask.mutate(asking)}
      onSaved={() => toastSuccess('Question saved', delivery)}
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
