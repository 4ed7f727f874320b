import { useInfiniteQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { nextPageOf } from '@/components/api/next-page';
import { QueryView } from '@/components/api/query-view';
import { useTRPCClient } from '@/components/api/trpc';
import { Card } from '@/components/ui/card';
import { Disclosure } from '@/components/ui/disclosure';
import { plural } from '@/components/ui/format';
import { EntryRow } from './entry-row';

interface EntryListProps {
  log: string;
  label: string;
  raw?: boolean;
  /** A roll-up's id. */
  inside?: string;
}

/** Newest first. */
export function EntryList({ log, label, raw = false, inside }: EntryListProps): ReactNode {
  const client = useTRPCClient();
  const tail = useInfiniteQuery({
    queryKey: ['log-entries', log, raw, inside],
    queryFn: ({ pageParam: before }) => client.logs.tail.query({ log, raw, inside, before }),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: ({ earlier }) => earlier,
  });

  return (
    <QueryView query={tail}>
      {({ pages }) => (
        <Card flush footer={nextPageOf(tail, 'Show earlier entries')}>
          <ol aria-label={label} className="divide-y">
            {pages
              .flatMap(({ entries }) => entries.toReversed())
              .map((entry) => (
                <EntryRow key={entry.eventId} log={log} entry={entry}>
                  {entry.type === 'rollup' && (
                    <Disclosure title={`Open ${plural(entry.children, 'entry', 'entries')}`}>
                      <EntryList log={log} label={`Under ${entry.id}`} inside={entry.id} />
                    </Disclosure>
                  )}
                </EntryRow>
              ))}
          </ol>
        </Card>
      )}
    </QueryView>
  );
}
