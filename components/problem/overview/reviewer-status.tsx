import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { useOpenDialog } from '@/components/problem/open-dialog';
import { reviewersOf } from '@/components/problem/reviewers';
import type { Problem } from '@/components/problem/types';
import { ReviewerBadge } from '@/components/problem/reviews/reviewer-badge';
import { problemHref } from '@/components/shell/navigation';
import { IconButton } from '@/components/ui/icon-button';
import { Section } from '@/components/ui/section';
import { SideRow } from './side-row';

export function ReviewerStatus({ problem }: { problem: Problem }): ReactNode {
  const open = useOpenDialog();
  const reviewers = reviewersOf(problem);

  const add = (
    <IconButton
      size="sm"
      icon={Plus}
      label="Add reviewer"
      onClick={() => open({ kind: 'addReviewer' })}
    />
  );

  return (
    <Section title="Reviewers" actions={add} className="space-y-1">
      {reviewers.length === 0 && <p className="text-muted">None. Any chat window can be one.</p>}
      <ul className="empty:hidden">
        {reviewers.map((reviewer) => (
          <SideRow
            key={reviewer.name}
            href={problemHref(problem.id, 'reviews')}
            badge={<ReviewerBadge problem={problem} reviewer={reviewer} />}
          >
            {reviewer.name}
          </SideRow>
        ))}
      </ul>
    </Section>
  );
}
