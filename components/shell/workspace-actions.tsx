import { Bot, Database, Info, Search, SquarePen } from 'lucide-react';
import type { ReactNode } from 'react';
import { SyncButton } from '@/components/shell/sync/sync-button';
import { IconButton } from '@/components/ui/icon-button';
import { openDialog } from './dialogs';
import { SidebarButton } from './sidebar-button';

export function HeaderActions(): ReactNode {
  return (
    <>
      <IconButton
        icon={Search}
        label="Search and commands"
        aria-keyshortcuts="Control+K Meta+K"
        onClick={() => openDialog('palette')}
      />
      <IconButton icon={SquarePen} label="New problem" onClick={() => openDialog('newProblem')} />
    </>
  );
}

export function FooterActions(): ReactNode {
  return (
    <>
      <SidebarButton icon={Bot} onClick={() => openDialog('agents')}>
        Agents
      </SidebarButton>
      <SyncButton />
      <SidebarButton icon={Database} onClick={() => openDialog('data')}>
        Data
      </SidebarButton>
      <SidebarButton icon={Info} onClick={() => openDialog('about')}>
        About
      </SidebarButton>
    </>
  );
}
