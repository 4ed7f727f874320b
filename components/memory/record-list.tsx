import { keepPreviousData, useInfiniteQuery } from '@tanstack/react-query';
import { Library } from 'lucide-react';
import type { ReactNode } from 'react';
import { nextPageOf } from '@/components/api/next-page';
import { QueryView } from '@/components/api/query-view';
import { useTRPC } from '@/components/api/trpc';
import { EmptyState } from '@/components/ui/empty-state';
import { plural } from '@/components/ui/format';
import type { Filter } from './filters';
import { RecordRow, Rows } from './record-row';

export function RecordList({ filter }: { filter: Filter }): ReactNode {
  const list = useInfiniteQuery(
    useTRPC().records.list.infiniteQueryOptions(filter, {
      getNextPageParam: ({ nextCursor }) => nextCursor,
      placeholderData: keepPreviousData,
    }),
  );

  return (
    <QueryView query={list}>
      {({ pages }) => {
        // A record that arrives between two pages pushes the last of one into the next.
        const byId = new Map(
          pages.flatMap(({ records }) => records).map((each) => [each.id, each]),
        );
        if (byId.size === 0) return <NoRecords isFiltered={Object.values(filter).some(Boolean)} />;

        return (
          <div className="space-y-3">
            <p role="status" className="text-faint text-sm">
              {plural(pages[0]?.total ?? 0, 'record')}, newest first
            </p>
            <Rows label="Records">
              {[...byId.values()].map((record) => (
                <RecordRow key={record.id} record={record} />
              ))}
            </Rows>
            {nextPageOf(list, 'Show more')}
          </div>
        );
      }}
    </QueryView>
  );
}

function NoRecords({ isFiltered }: { isFiltered: boolean }): ReactNode {
  return (
    <EmptyState
      icon={Library}
      title={isFiltered ? 'No record passes these filters' : 'No records yet'}
      className="rounded-lg border"
    >
      {!isFiltered &&
        'Each problem that you approve is kept here, beside imported ADRs and what agents record.'}
    </EmptyState>
  );
}
