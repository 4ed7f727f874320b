import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { useTRPC } from '@/components/api/trpc';
import type { Problem } from '@/components/problem/types';
import { Checkbox } from '@/components/ui/checkbox';
import { ConfirmDialog } from '@/components/ui/confirm-dialog';

interface ChooseReviewersDialogProps {
  problem: Problem;
  onClose: () => void;
}

export function ChooseReviewersDialog({ problem, onClose }: ChooseReviewersDialogProps): ReactNode {
  const { id: problemId, reviewers, reviewersPinned } = problem;
  const choose = useMutation(
    useTRPC().reviews.chooseReviewers.mutationOptions({ meta: { inlineError: true } }),
  );

  const configured = reviewers.filter((each) => each.configured).map(({ name }) => name);
  const panel = reviewers.filter(({ onPanel }) => onPanel).map(({ name }) => name);
  const [chosen, setChosen] = useState(reviewersPinned ? panel : null);
  const ticked = chosen ?? configured;

  function tick(name: string, checked: boolean): void {
    setChosen(checked ? [...ticked, name] : ticked.filter((each) => each !== name));
  }

  return (
    <ConfirmDialog
      title="Reviewers for this problem"
      description="What a reviewer has already said still stands when you take it off."
      confirmLabel="Save"
      onConfirm={() => choose.mutateAsync({ problemId, reviewers: chosen })}
      onClose={onClose}
    >
      <div className="space-y-1">
        {reviewers.map(({ name, label }) => (
          <Checkbox
            key={name}
            label={name}
            hint={label !== name && label}
            checked={ticked.includes(name)}
            onChange={(checked) => tick(name, checked)}
          />
        ))}
      </div>
      <Checkbox
        label="Follow the settings"
        hint="Every reviewer under Agents, including any that you add later."
        checked={chosen === null}
        onChange={(follow) => setChosen(follow ? null : ticked)}
        className="border-t pt-3"
      />
    </ConfirmDialog>
  );
}
