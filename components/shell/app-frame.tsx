'use client';

import { useQuery } from '@tanstack/react-query';
import { lazy, type MouseEvent, type ReactNode } from 'react';
import { useForgetRedacted } from '@/components/api/forget-redacted';
import { LedgerInfoContext } from '@/components/api/ledger-info';
import { useTRPC } from '@/components/api/trpc';
import { Deferred } from '@/components/ui/deferred';
import { ErrorNotice } from '@/components/ui/error-notice';
import { Skeleton } from '@/components/ui/skeleton';
import { SignInBanner, StoppedBanner } from './banners';
import { useMaskDrafts } from './drafts/mask-drafts';
import { DrawerBar } from './drawer-bar';
import { MainArea } from './main-area';
import { useNotificationsOn } from './notifications/setting';
import { useOldLinks } from './old-links';
import { Page } from './page';
import { Resume } from './resume';
import { Sidebar } from './sidebar';
import { WorkspaceDialogs } from './workspace-dialogs';

const Notifier = lazy(() => import('./notifications/notifier'));

const sidebarClasses = 'bg-subtle min-h-dvh w-68 shrink-0 border-r max-md:hidden';

/** Everything inside renders only in the browser, and only once the ledger's info has arrived. */
export function AppFrame({ children }: { children: ReactNode }): ReactNode {
  const trpc = useTRPC();
  const info = useQuery(trpc.ledger.info.queryOptions());
  const redactions = useForgetRedacted(info.data?.lastRedaction);
  useMaskDrafts(info.data);
  useOldLinks();
  const notifies = useNotificationsOn();

  if (!info.data) return <EmptyFrame error={info.error} onRetry={() => void info.refetch()} />;

  return (
    // Another project may be served at this address later, and must not inherit open forms.
    <LedgerInfoContext key={info.data.ledgerId} value={info.data}>
      <SkipLink />
      <div key={redactions} className="flex">
        <aside aria-label="Sidebar" className={sidebarClasses}>
          <div className="sticky top-0 h-dvh">
            <Sidebar />
          </div>
        </aside>
        <div className="min-w-0 flex-1">
          <div className="sticky top-0 z-30">
            <DrawerBar>
              <Sidebar />
            </DrawerBar>
            <StoppedBanner />
          </div>
          <SignInBanner />
          <MainArea>{children}</MainArea>
        </div>
      </div>
      <WorkspaceDialogs key={`dialogs-${redactions}`} />
      <Resume />
      <Deferred>{notifies && <Notifier />}</Deferred>
    </LedgerInfoContext>
  );
}

function EmptyFrame({ error, onRetry }: { error: unknown; onRetry: () => void }): ReactNode {
  return (
    <div className="flex">
      <div className={sidebarClasses} />
      <main className="min-w-0 flex-1">
        <Page>{error ? <ErrorNotice error={error} onRetry={onRetry} /> : <Skeleton />}</Page>
      </main>
    </div>
  );
}

function SkipLink(): ReactNode {
  // Moving the focus by hand keeps the fragment out of the address and the history.
  function focusMain(event: MouseEvent): void {
    event.preventDefault();
    document.getElementById('main')?.focus();
  }

  return (
    <a
      href="#main"
      onClick={focusMain}
      className="bg-raised fixed top-2 left-2 z-50 rounded-md border px-3 py-1.5 text-sm font-medium not-focus:-translate-y-16"
    >
      Skip to content
    </a>
  );
}
