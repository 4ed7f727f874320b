import { useQuery } from '@tanstack/react-query';
import Link from 'next/link';
import { useEffect, type ReactNode } from 'react';
import { QueryView } from '@/components/api/query-view';
import { useTRPC } from '@/components/api/trpc';
import { DriftNotice } from '@/components/drift/drift-notice';
import { DriftScope } from '@/components/drift/drift-scope';
import { problemHref } from '@/components/shell/navigation';
import { Page, PageHeader } from '@/components/shell/page';
import { memoryHref } from './address';
import { Chain } from './chain';
import { GovernedCode } from './governed-code';
import { RecordActions } from './record-actions';
import { RecordBody } from './record-body';
import { RecordNotices } from './record-notices';
import { RecordDate, Standing } from './standing';
import type { RecordDetail } from './types';

export function RecordPage({ id }: { id: string }): ReactNode {
  const query = useQuery(useTRPC().records.get.queryOptions({ id }));

  // The path is that of the list, so `navigate` has left the page where the list was.
  useEffect(() => void window.scrollTo(0, 0), []);

  return (
    <Page>
      {query.isError && !query.data && <PageHeader title="Record" breadcrumbs={<BackLink />} />}
      <QueryView query={query}>
        {(record) => (
          <DriftScope problemId={record.status === 'active' ? record.problemId : null}>
            <Header record={record} />
            <RecordActions record={record} />
            <RecordNotices record={record} />
            <DriftNotice />
            <RecordBody record={record} />
            {record.status === 'active' && <GovernedCode id={record.id} />}
            <Chain record={record} />
          </DriftScope>
        )}
      </QueryView>
    </Page>
  );
}

function Header({ record }: { record: RecordDetail }): ReactNode {
  const { title, label, domain, date, problemId } = record;

  const breadcrumbs = (
    <>
      <BackLink /> /{' '}
      <Link href={memoryHref({ domain })} className="hover:text-fg">
        {domain}
      </Link>{' '}
      / {label}
    </>
  );
  const meta = (
    <>
      <Standing record={record} />
      <RecordDate date={date} />
      {problemId && (
        <Link href={problemHref(problemId)} className="link">
          See problem {label}
        </Link>
      )}
    </>
  );
  return <PageHeader title={title} breadcrumbs={breadcrumbs} meta={meta} />;
}

function BackLink(): ReactNode {
  return (
    <Link href="/memory" className="hover:text-fg">
      Memory
    </Link>
  );
}
