import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTRPC } from '@/components/api/trpc';
import { panelOf } from '@/components/problem/reviewers';
import type { ProblemDialogProps } from '@/components/problem/types';
import { AddReviewerDialog } from '@/components/shell/setup/add-reviewer-dialog';

/** Adds a reviewer to the settings, and then to this problem. */
export function JoinReviewerDialog({ problem, onClose }: ProblemDialogProps): ReactNode {
  const choose = useMutation(useTRPC().reviews.chooseReviewers.mutationOptions());

  function join(added: string): void {
    const panel = panelOf(problem).map(({ name }) => name);
    const reviewers = problem.reviewersPinned ? [...panel, added] : null;
    choose.mutate({ problemId: problem.id, reviewers });
  }

  return <AddReviewerDialog onClose={onClose} onAdded={join} />;
}
