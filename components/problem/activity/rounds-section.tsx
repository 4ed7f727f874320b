import { useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { useTRPC } from '@/components/api/trpc';
import type { Problem } from '@/components/problem/types';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { Disclosure } from '@/components/ui/disclosure';
import { plural } from '@/components/ui/format';
import { RelativeTime } from '@/components/ui/relative-time';
import { Section } from '@/components/ui/section';
import { describeUsage } from '@/components/problem/usage/wording';
import { ExpandableRow } from './expandable-row';
import { RoundComparison } from './round-comparison';
import { RoundProposal } from './round-proposal';

const RECENT_ROUNDS = 5;

export function RoundsSection({ problem }: { problem: Problem }): ReactNode {
  const count = problem.rounds.length;

  return (
    <Section title="Rounds" meta={count > 0 && count}>
      {count === 0 ? (
        <p className="text-muted text-sm">Each analysis is a round. There has been none yet.</p>
      ) : (
        <RoundList problem={problem} />
      )}
      {count > 1 && (
        <Disclosure title="Compare proposals">
          <RoundComparison problem={problem} />
        </Disclosure>
      )}
    </Section>
  );
}

function RoundList({ problem: { id: problemId, rounds } }: { problem: Problem }): ReactNode {
  const [showsAll, setShowsAll] = useState(false);
  const usage = useQuery(useTRPC().usage.summary.queryOptions({ problemId })).data?.byRound;

  const earlier = rounds.length - RECENT_ROUNDS;
  const toggle = earlier > 0 && (
    <Button size="sm" onClick={() => setShowsAll(!showsAll)}>
      {showsAll ? 'Hide' : 'Show'} {plural(earlier, 'earlier round')}
    </Button>
  );

  return (
    <Card flush footer={toggle} className="overflow-hidden">
      <ol aria-label="Rounds, newest first" className="divide-y">
        {rounds
          .slice(showsAll ? 0 : -RECENT_ROUNDS)
          .toReversed()
          .map(({ round, author, createdAt }) => {
            const used = usage?.find((each) => each.round === round);

            const title = (
              <>
                <span className="mr-1 font-medium">Round {round}</span>{' '}
                <span className="text-faint mr-1 text-xs">
                  {author} · <RelativeTime at={createdAt} />
                </span>{' '}
                {round === rounds.length && <Badge>Latest</Badge>}
              </>
            );
            const aside = used && (
              <span className="text-faint text-xs tabular-nums">{describeUsage(used)}</span>
            );

            return (
              <ExpandableRow key={round} title={title} aside={aside}>
                <RoundProposal problemId={problemId} round={round} />
              </ExpandableRow>
            );
          })}
      </ol>
    </Card>
  );
}
