import { useState, type ReactNode } from 'react';
import { ConfirmDialog } from '@/components/api/confirm-dialog';
import { panelOf } from '@/components/problem/reviewers';
import type { ProblemDialogProps } from '@/components/problem/types';
import { Checkbox } from '@/components/ui/checkbox';

export function ChooseReviewersDialog({ problem, onClose }: ProblemDialogProps): ReactNode {
  const { id: problemId, reviewers, reviewersPinned } = problem;

  const configured = reviewers.filter((each) => each.configured).map(({ name }) => name);
  const panel = panelOf(problem).map(({ name }) => name);
  const [chosen, setChosen] = useState(reviewersPinned ? panel : null);
  const ticked = chosen ?? configured;

  function tick(name: string, checked: boolean): void {
    setChosen(checked ? [...ticked, name] : ticked.filter((each) => each !== name));
  }

  return (
    <ConfirmDialog
      title="Reviewers for this problem"
      description="What a reviewer has already said still stands when you take it off."
      submitLabel="Save"
      onSubmit={(api) => api.reviews.chooseReviewers.mutate({ problemId, reviewers: chosen })}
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
