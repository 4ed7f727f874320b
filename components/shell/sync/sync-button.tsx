import { useQuery } from '@tanstack/react-query';
import { RefreshCw } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTRPC } from '@/components/api/trpc';
import { openDialog } from '@/components/shell/dialogs';
import { SidebarButton } from '@/components/shell/sidebar-button';

/** It counts only once the ledger is shared, so that someone who never syncs is not nagged. */
export function SyncButton(): ReactNode {
  // A push from a terminal adds no event, so no live update tells of it.
  const { data } = useQuery(
    useTRPC().sync.status.queryOptions(undefined, { refetchOnWindowFocus: 'always' }),
  );

  return (
    <SidebarButton icon={RefreshCw} onClick={() => openDialog('sync')}>
      Sync{' '}
      {data?.isShared && data.unpushed > 0 && (
        <span className="ml-auto text-xs font-normal">{data.unpushed} unpushed</span>
      )}
    </SidebarButton>
  );
}
