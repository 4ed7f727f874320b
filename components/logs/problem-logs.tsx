import { useQuery } from '@tanstack/react-query';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { QueryView } from '@/components/api/query-view';
import { useTRPC } from '@/components/api/trpc';
import { Card } from '@/components/ui/card';
import { plural } from '@/components/ui/format';
import { Section } from '@/components/ui/section';
import { Skeleton } from '@/components/ui/skeleton';
import { logHref } from './address';
import { EntryRow } from './entry-row';
import { KeyList } from './key-list';
import { EndingBadge } from './marks';
import type { LogSummary } from './types';

const MOST_LOGS = 5;
const MOST_KEYS = 8;
const MOST_NOTES = 3;

/** Progress and handoffs. Nothing is shown for a problem that has no work log. */
export function ProblemLogs({ problemId }: { problemId: number }): ReactNode {
  const { data } = useQuery(useTRPC().logs.list.queryOptions({ problemId, limit: MOST_LOGS }));
  if (!data?.total) return null;

  const all = data.total > MOST_LOGS && (
    <Link href="/logs" className="link text-sm">
      All logs
    </Link>
  );

  return (
    <Section title={data.total === 1 ? 'Work log' : 'Work logs'} actions={all}>
      {data.logs.map((log) => (
        <LogCard key={log.slug} log={log} />
      ))}
    </Section>
  );
}

function LogCard({ log: { slug, ending, entries, scope } }: { log: LogSummary }): ReactNode {
  const state = useQuery(useTRPC().logs.show.queryOptions({ log: slug, limit: MOST_KEYS }));
  const whole = (
    <Link href={logHref(slug)} className="link mr-2 text-xs">
      See {plural(entries, 'entry', 'entries')}
    </Link>
  );

  return (
    <Card flush title={slug} meta={<EndingBadge ending={ending} />} actions={whole}>
      <QueryView query={state} loading={<Skeleton className="p-4" />}>
        {({ items, notes, keys }) => (
          <>
            {items.length + notes.length === 0 && (
              <p className="text-muted px-4 py-2.5 text-sm wrap-anywhere">{scope}</p>
            )}
            {items.length > 0 && <KeyList label={`Keys of ${slug}`} items={items} />}
            {keys > items.length && (
              <p className="text-faint px-4 py-2 text-xs">
                And {plural(keys - items.length, 'key')} that changed earlier.
              </p>
            )}
            {notes.length > 0 && (
              <ol aria-label={`Latest notes of ${slug}`} className="divide-y">
                {notes.slice(0, MOST_NOTES).map((note) => (
                  <EntryRow key={note.eventId} log={slug} entry={note} />
                ))}
              </ol>
            )}
          </>
        )}
      </QueryView>
    </Card>
  );
}
