import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { QueryView } from '@/components/api/query-view';
import { useTRPC, type RouterOutputs } from '@/components/api/trpc';
import { POINT_LABELS } from '@/components/problem/labels';
import { cn } from '@/components/ui/cn';
import { Skeleton } from '@/components/ui/skeleton';

type Round = RouterOutputs['rounds']['progress']['rounds'][number];

/** Settled first, so that the bar fills from the left as the rounds go by. */
const SERIES = [
  { status: 'decided', fill: 'bg-info' },
  { status: 'agreed', fill: 'bg-success' },
  { status: 'open', fill: 'bg-line-strong' },
  { status: 'disputed', fill: 'bg-danger' },
] as const;

export function SettlingPlot({ problemId }: { problemId: number }): ReactNode {
  const progress = useQuery(useTRPC().rounds.progress.queryOptions({ problemId }));

  return (
    <figure className="text-faint max-w-xl space-y-1 pt-1 text-xs">
      <figcaption className="text-muted font-medium">The board after each round</figcaption>
      <QueryView query={progress} loading={<Skeleton lines={2} />}>
        {({ rounds }) => <Bars rounds={rounds} />}
      </QueryView>
    </figure>
  );
}

function Bars({ rounds }: { rounds: Round[] }): ReactNode {
  const widest = Math.max(1, ...rounds.map(totalOf));

  return (
    <ol className="grid grid-cols-[auto_minmax(4rem,1fr)_auto] items-center gap-x-3 gap-y-1">
      {rounds.map(({ round, counts }) => {
        const present = SERIES.filter(({ status }) => counts[status] > 0);
        const words = present.map(
          ({ status }) => `${counts[status]} ${POINT_LABELS[status].label}`,
        );

        return (
          <li key={round} className="col-span-3 grid grid-cols-subgrid items-center">
            <span>Round {round}</span>
            <span aria-hidden className="flex h-1.5 gap-0.5">
              {present.map(({ status, fill }) => (
                <span
                  key={status}
                  className={cn('rounded-full', fill)}
                  style={{ width: `${(counts[status] / widest) * 100}%` }}
                />
              ))}
            </span>
            <span>{words.join(', ').toLowerCase() || 'no points'}</span>
          </li>
        );
      })}
    </ol>
  );
}

function totalOf({ counts }: Round): number {
  return SERIES.reduce((sum, { status }) => sum + counts[status], 0);
}
