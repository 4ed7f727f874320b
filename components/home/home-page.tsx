'use client';

import { Plus, Swords, Zap } from 'lucide-react';
import { lazy, Suspense, type ReactNode } from 'react';
import { QueryView } from '@/components/api/query-view';
import { ImportOffers } from '@/components/shell/data/import-offers';
import { openDialog } from '@/components/shell/dialogs';
import { Page, PageHeader } from '@/components/shell/page';
import { useProblemList } from '@/components/shell/tree/problem-list';
import { Button } from '@/components/ui/button';
import { Skeleton } from '@/components/ui/skeleton';
import { RecentlyDeleted } from './recently-deleted';

const OtherConflicts = lazy(() => import('./other-conflicts'));
const Inbox = lazy(() => import('./inbox'));
const PendingRedactions = lazy(() => import('@/components/home/redact/pending-notice'));
const Welcome = lazy(() => import('./welcome'));

export function HomePage(): ReactNode {
  const query = useProblemList();

  const actions = (
    <>
      <Button icon={Zap} onClick={() => openDialog('decideNow')}>
        Decide now
      </Button>
      <Button icon={Swords} onClick={() => openDialog('challenge')}>
        Challenge a plan
      </Button>
      {Boolean(query.data?.length) && (
        <Button variant="primary" icon={Plus} onClick={() => openDialog('newProblem')}>
          New problem
        </Button>
      )}
    </>
  );

  return (
    <Page>
      <PageHeader title="Home" actions={actions} />
      <QueryView query={query}>
        {(problems) => (
          <Suspense fallback={<Skeleton />}>
            <div className="space-y-7">
              <PendingRedactions />
              <ImportOffers />
              <OtherConflicts />
              {problems.length > 0 ? <Inbox problems={problems} /> : <Welcome />}
              <RecentlyDeleted />
            </div>
          </Suspense>
        )}
      </QueryView>
    </Page>
  );
}
