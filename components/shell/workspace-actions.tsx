import { Bot, Database, Inbox, Info, Search, SquarePen } from 'lucide-react';
import type { ReactNode } from 'react';
import { useProblemList } from '@/components/tree/problem-list';
import { cn } from '@/components/ui/cn';
import { IconButton } from '@/components/ui/icon-button';
import { openDialog } from './dialogs';
import { Link } from './link';
import { useProblemId } from './navigation';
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

export function HomeLink(): ReactNode {
  const atHome = useProblemId() === null;
  const waiting = useProblemList().data?.filter(({ needsYou }) => needsYou).length ?? 0;

  return (
    <Link
      href="/"
      aria-current={atHome ? 'page' : undefined}
      className={cn(
        'flex h-8 shrink-0 items-center gap-2 rounded-md px-2.25 text-sm font-medium -outline-offset-2',
        atHome ? 'bg-selected' : 'text-muted hover:bg-hover',
      )}
    >
      <Inbox aria-hidden />
      Home
      {waiting > 0 && (
        <span className="text-accent ml-auto text-xs tabular-nums">
          {waiting.toLocaleString('en')}
          <span className="sr-only"> waiting for you</span>
        </span>
      )}
    </Link>
  );
}

export function FooterActions(): ReactNode {
  return (
    <>
      <SidebarButton icon={Bot} onClick={() => openDialog('agents')}>
        Agents
      </SidebarButton>
      <SidebarButton icon={Database} onClick={() => openDialog('data')}>
        Data
      </SidebarButton>
      <SidebarButton icon={Info} onClick={() => openDialog('about')}>
        About
      </SidebarButton>
    </>
  );
}
