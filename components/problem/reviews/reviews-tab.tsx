import { Repeat, UserPlus, Users } from 'lucide-react';
import { useRef, type ReactNode } from 'react';
import { useRequestedAction } from '@/components/problem/actions';
import { canRunRounds } from '@/components/problem/offers';
import { useOpenDialog } from '@/components/problem/open-dialog';
import { reviewersAwaited, reviewersOf } from '@/components/problem/reviewers';
import type { Problem } from '@/components/problem/types';
import { Button } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { reveal } from '@/components/ui/reveal';
import { Section } from '@/components/ui/section';
import { ReviewerCard } from './reviewer-card';
import { RoundProgress } from './round-progress';

export default function ReviewsTab({ problem }: { problem: Problem }): ReactNode {
  const list = useRef<HTMLDivElement>(null);
  const reviewers = reviewersOf(problem);

  useRequestedAction('review', () => {
    if (list.current) focusAwaitedReviewer(list.current, problem);
  });

  return (
    <>
      <Section title="Reviewers" actions={<PanelActions problem={problem} />}>
        {reviewers.length === 0 && (
          <EmptyState
            icon={Users}
            title="No reviewers on this problem"
            className="rounded-lg border"
          >
            A reviewer challenges the analysis in its own words. Any chat window can be one.
          </EmptyState>
        )}
        <div ref={list} className="space-y-3">
          {reviewers.map((reviewer) => (
            <ReviewerCard key={reviewer.name} problem={problem} reviewer={reviewer} />
          ))}
        </div>
      </Section>
      {problem.replies.length > 0 && problem.analysis && <RoundProgress problem={problem} />}
    </>
  );
}

function PanelActions({ problem }: { problem: Problem }): ReactNode {
  const open = useOpenDialog();

  return (
    <>
      {canRunRounds(problem) && (
        <Button
          size="sm"
          icon={Repeat}
          disabled={problem.activeJobs.length > 0}
          onClick={() => open({ kind: 'rounds' })}
        >
          Automatic rounds
        </Button>
      )}
      {problem.reviewers.length > 0 && (
        <Button size="sm" icon={Users} onClick={() => open({ kind: 'chooseReviewers' })}>
          Choose reviewers
        </Button>
      )}
      <Button size="sm" icon={UserPlus} onClick={() => open({ kind: 'addReviewer' })}>
        Add reviewer
      </Button>
    </>
  );
}

/** Goes to the first reviewer who is still to be asked or, once all are, to a reply's field. */
function focusAwaitedReviewer(list: HTMLElement, problem: Problem): void {
  const awaited = reviewersAwaited(problem);
  const next = awaited.find(({ state }) => state !== 'sent') ?? awaited[0];
  const card = list.children[reviewersOf(problem).findIndex((each) => each === next)];

  if (card instanceof HTMLElement) reveal(card, next?.state === 'sent' ? 'textarea' : '[data-ask]');
}
