import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { QueryView } from '@/components/api/query-view';
import { useTRPC } from '@/components/api/trpc';
import { StateBadge } from '@/components/problem/badges';
import { problemHref } from '@/components/shell/navigation';
import { StateIcon } from '@/components/shell/tree/state-icon';
import { Card } from '@/components/ui/card';
import { Section } from '@/components/ui/section';
import { ProblemRow } from './problem-row';

export function RecentDecisions(): ReactNode {
  const trpc = useTRPC();
  const query = useQuery(trpc.decisions.recent.queryOptions());

  return (
    <Section title="Recent decisions">
      <QueryView query={query}>
        {(decisions) =>
          decisions.length === 0 ? (
            <p className="text-muted text-sm">What you approve appears here.</p>
          ) : (
            <Card flush>
              <ul className="divide-y">
                {decisions.map(({ problemId, problemTitle, title, state, approvedAt }) => (
                  <ProblemRow
                    key={problemId}
                    leading={<StateIcon state={state} />}
                    problemId={problemId}
                    title={title}
                    detail={problemTitle}
                    href={problemHref(problemId, 'decisions')}
                    at={approvedAt}
                  >
                    <StateBadge state={state} />
                  </ProblemRow>
                ))}
              </ul>
            </Card>
          )
        }
      </QueryView>
    </Section>
  );
}
