import { useRef, type ReactNode } from 'react';
import { useRequestedAction } from '@/components/problem/actions';
import type { Problem } from '@/components/problem/types';
import { UnclearList } from '@/components/problem/reviews/unclear-list';
import { Section } from '@/components/ui/section';
import { reveal } from '@/components/ui/reveal';
import { reviewerLabel } from './participants';
import { ReplyLink } from './reply-link';

export function UnclearSection({ problem }: { problem: Problem }): ReactNode {
  const section = useRef<HTMLElement>(null);
  useRequestedAction('place', () => reveal(section.current, 'li'));

  if (problem.unclear.length === 0) return null;

  return (
    <Section
      ref={section}
      title="Unclear words"
      meta={`${problem.unclear.length} to place`}
      description="Each may hold an objection, and none counts as agreement. Say what it is."
    >
      <UnclearList
        passages={problem.unclear}
        board={problem.board}
        authorOf={({ reviewer }) => reviewerLabel(problem, reviewer)}
        linkTo={({ replyId, line }) => <ReplyLink replyId={replyId} line={line} />}
      />
    </Section>
  );
}
