import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTRPC } from '@/components/api/trpc';
import type { ProblemDialogProps } from '@/components/problem/types';
import { AddReviewerDialog } from '@/components/shell/setup/add-reviewer-dialog';

/** Adds a reviewer to the settings, and then to this problem. */
export function JoinReviewerDialog({ problem, onClose }: ProblemDialogProps): ReactNode {
  const choose = useMutation(useTRPC().reviews.chooseReviewers.mutationOptions());

  function join(added: string): void {
    const panel = problem.reviewers.filter(({ onPanel }) => onPanel).map(({ name }) => name);
    const reviewers = problem.reviewersPinned ? [...panel, added] : null;
    choose.mutate({ problemId: problem.id, reviewers });
  }

  return <AddReviewerDialog onClose={onClose} onAdded={join} />;
}
