import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { QueryView } from '@/components/api/query-view';
import { useTRPC } from '@/components/api/trpc';
import { cn } from '@/components/ui/cn';
import { Disclosure } from '@/components/ui/disclosure';
import type { Exit } from '@/machines/inspect/exits';
import { asTitle } from '@/machines/inspect/wording';
import { ExitRow } from './exit-row';
import type { ChartAt } from './types';

/** The transitions out of the state: which are possible, and what stops the others. */
export function ExitList({ at }: { at: ChartAt }): ReactNode {
  const query = useQuery(
    useTRPC().charts.inspect.queryOptions(at, { placeholderData: keepPreviousData }),
  );
  const isNow = at.eventId === undefined && !query.isPlaceholderData;

  return (
    <div aria-busy={query.isPlaceholderData} className="@container space-y-1 p-4">
      <QueryView query={query}>
        {({ state, exits }) => {
          const ofKind = (kind: Exit['kind']): Exit[] => exits.filter((exit) => exit.kind === kind);
          const problemId = isNow ? at.problemId : null;
          const moves = possibleFirst(ofKind('moves'));

          return (
            <>
              <h3 className="text-sm font-semibold">From {asTitle(state)}</h3>
              {moves.length === 0 && (
                <p className="text-muted py-1 text-sm">
                  No action leads straight to another state.
                </p>
              )}
              <Rows
                label="Transitions to other states"
                exits={moves}
                problemId={problemId}
                className="pb-2"
              />
              <More
                title="Other events"
                exits={possibleFirst(ofKind('stays'))}
                problemId={problemId}
              />
              <More
                title="Checked after each event"
                exits={ofKind('automatic')}
                problemId={problemId}
              />
              <More
                title="Not taken in this state"
                exits={ofKind('absent')}
                problemId={problemId}
              />
            </>
          );
        }}
      </QueryView>
    </div>
  );
}

interface GroupProps {
  exits: Exit[];
  problemId: number | null;
}

function More({ title, ...group }: GroupProps & { title: string }): ReactNode {
  if (group.exits.length === 0) return null;

  return (
    <Disclosure title={title} meta={group.exits.length}>
      <Rows label={title} {...group} className="-mt-2 pb-2" />
    </Disclosure>
  );
}

function Rows({
  label,
  exits,
  problemId,
  className,
}: GroupProps & { label: string; className: string }): ReactNode {
  return (
    <ul
      aria-label={label}
      className={cn('gap-x-6 empty:hidden @xl:columns-2 @3xl:columns-3', className)}
    >
      {exits.map((exit) => (
        <ExitRow
          key={[exit.event, exit.target, ...exit.conditions].join()}
          exit={exit}
          problemId={problemId}
        />
      ))}
    </ul>
  );
}

function possibleFirst(exits: Exit[]): Exit[] {
  return exits.toSorted((a, b) => Number(a.obstacle !== null) - Number(b.obstacle !== null));
}
