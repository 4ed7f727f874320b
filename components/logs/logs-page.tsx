'use client';

import { useInfiniteQuery } from '@tanstack/react-query';
import { NotebookPen } from 'lucide-react';
import Link from 'next/link';
import { useSearchParams } from 'next/navigation';
import type { ReactNode } from 'react';
import { nextPageOf } from '@/components/api/next-page';
import { QueryView } from '@/components/api/query-view';
import { useTRPCClient } from '@/components/api/trpc';
import { Page, PageHeader } from '@/components/shell/page';
import { Card } from '@/components/ui/card';
import { EmptyState } from '@/components/ui/empty-state';
import { plural } from '@/components/ui/format';
import { RelativeTime } from '@/components/ui/relative-time';
import { logHref } from './address';
import { LogView } from './log-view';
import { EndingBadge } from './marks';
import type { LogSummary } from './types';

const PAGE_SIZE = 50;

export function LogsPage(): ReactNode {
  const slug = useSearchParams().get('log');

  return <Page>{slug ? <LogView key={slug} slug={slug} /> : <AllLogs />}</Page>;
}

function AllLogs(): ReactNode {
  const client = useTRPCClient();
  const list = useInfiniteQuery({
    queryKey: ['logs'],
    queryFn: ({ pageParam: offset }) => client.logs.list.query({ offset, limit: PAGE_SIZE }),
    initialPageParam: 0,
    getNextPageParam: ({ total }, _pages, offset) =>
      offset + PAGE_SIZE < total ? offset + PAGE_SIZE : null,
  });

  return (
    <>
      <PageHeader title="Logs" meta="What agents are working on, in their own words." />
      <QueryView query={list}>
        {({ pages }) =>
          pages[0]?.total === 0 ? (
            <EmptyState icon={NotebookPen} title="No work logs yet">
              An implementer keeps one as it works. Any agent can start another with{' '}
              <code className="whitespace-nowrap">dlg log create</code>.
            </EmptyState>
          ) : (
            <Card flush footer={nextPageOf(list, 'Show more logs')} className="overflow-hidden">
              <ul aria-label="Work logs" className="divide-y">
                {pages.flatMap(({ logs }) =>
                  logs.map((log) => <LogRow key={log.slug} log={log} />),
                )}
              </ul>
            </Card>
          )
        }
      </QueryView>
    </>
  );
}

function LogRow({ log }: { log: LogSummary }): ReactNode {
  const { slug, scope, problem, entries, updatedAt, ending } = log;

  return (
    <li>
      <Link
        href={logHref(slug)}
        className="hover:bg-hover flex flex-wrap items-center gap-x-4 gap-y-1 px-4 py-2.5 text-sm -outline-offset-2"
      >
        <span className="min-w-0 flex-1 basis-56">
          <span className="flex flex-wrap items-center gap-2">
            <span className="font-medium wrap-anywhere">{slug}</span>
            <EndingBadge ending={ending} />
          </span>
          <span className="text-muted block truncate">{scope}</span>
        </span>
        <span className="text-faint text-xs">
          {problem && `#${problem.id} · `}
          {plural(entries, 'entry', 'entries')} · <RelativeTime at={updatedAt} />
        </span>
      </Link>
    </li>
  );
}
