import { useQuery } from '@tanstack/react-query';
import { TriangleAlert } from 'lucide-react';
import { lazy, useState, type ReactNode } from 'react';
import { QueryError } from '@/components/api/query-view';
import { useTRPC } from '@/components/api/trpc';
import { BoundedList, useBounded } from '@/components/home/bounded-list';
import { ProblemRow } from '@/components/home/problem-row';
import type { ProblemSummary } from '@/components/problem/types';
import { problemHref } from '@/components/shell/navigation';
import { Button } from '@/components/ui/button';
import { Deferred } from '@/components/ui/deferred';
import { plural } from '@/components/ui/format';
import { Section } from '@/components/ui/section';
import { WHEN_TO_CHECK, type Drifted } from './drift-scope';

const DriftDialog = lazy(() => import('./drift-dialog'));

export function DriftedDecisions({ problems }: { problems: ProblemSummary[] }): ReactNode {
  const query = useQuery(
    useTRPC().drift.check.queryOptions(undefined, { ...WHEN_TO_CHECK, staleTime: 15_000 }),
  );
  const [reviewed, setReviewed] = useState<Drifted | null>(null);

  // The list of problems is live, so a decision that no longer stands goes at once.
  const standing = new Set(problems.filter(({ watched }) => watched).map(({ id }) => id));
  const drifted = query.data?.drifted.filter(({ problemId }) => standing.has(problemId)) ?? [];
  const list = useBounded(drifted, 5);
  const checkAgain = (): void => void query.refetch();

  if (query.isLoadingError) return <QueryError query={query} />;
  if (drifted.length === 0) return null;

  return (
    <Section
      title="The code has moved on"
      meta={drifted.length}
      actions={
        <Button size="sm" variant="ghost" pending={query.isFetching} onClick={checkAgain}>
          Check again
        </Button>
      }
    >
      <BoundedList list={list}>
        {(decision) => (
          <ProblemRow
            key={decision.problemId}
            leading={<TriangleAlert aria-hidden className="text-warning size-4" />}
            problemId={decision.problemId}
            title={decision.title}
            detail={describe(decision)}
            href={problemHref(decision.problemId, 'decisions')}
            at={decision.approvedAt}
          >
            <Button
              size="sm"
              className="z-10"
              aria-label={`Review the drift of #${decision.problemId}`}
              onClick={() => setReviewed(decision)}
            >
              Review
            </Button>
          </ProblemRow>
        )}
      </BoundedList>
      {reviewed && (
        <Deferred>
          <DriftDialog decision={reviewed} onClose={() => setReviewed(null)} />
        </Deferred>
      )}
    </Section>
  );
}

function describe({ quotes, work }: Drifted): string {
  const paths = new Set([...work, ...quotes].map(({ path }) => path));
  const what = work.length > 0 ? 'Its work has' : plural(quotes.length, 'verified quote');
  return `${what} gone from ${[...paths].join(', ')}`;
}
