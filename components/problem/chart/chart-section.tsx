import { lazy, useRef, type ReactNode } from 'react';
import { useRequestedAction } from '@/components/problem/actions';
import type { Problem } from '@/components/problem/types';
import { Deferred } from '@/components/ui/deferred';
import { Section } from '@/components/ui/section';
import { Skeleton } from '@/components/ui/skeleton';

const Inspector = lazy(() => import('./inspector'));

export function ChartSection({ problem }: { problem: Problem }): ReactNode {
  const section = useRef<HTMLElement>(null);

  useRequestedAction('chart', () => {
    section.current?.focus({ preventScroll: true });
    section.current?.scrollIntoView();
  });

  return (
    <Section
      ref={section}
      tabIndex={-1}
      title="State charts"
      description="The rules that this problem follows, and the way it has come. Step back to see any earlier moment."
      // Tall before it loads, so that there is room to scroll to it.
      className="min-h-[32rem] scroll-mt-14 outline-none md:scroll-mt-4"
    >
      <Deferred fallback={<Skeleton />}>
        <Inspector
          problemId={problem.id}
          firstChart={problem.state === 'open' ? 'round' : 'problem'}
        />
      </Deferred>
    </Section>
  );
}
