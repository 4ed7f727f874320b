import { FilePen, Scale } from 'lucide-react';
import Link from 'next/link';
import { useState, type ReactNode } from 'react';
import { useLedgerInfo } from '@/components/api/ledger-info';
import { DraftsDialog } from '@/components/shell/drafts/drafts-dialog';
import { NotificationsButton } from './notifications/notifications-button';
import { SectionLinks } from './section-links';
import { SidebarButton } from './sidebar-button';
import { ThemeMenu } from './theme-menu';
import { ProblemTree } from './tree/problem-tree';
import { FooterActions, HeaderActions } from './workspace-actions';

export function Sidebar(): ReactNode {
  const { projectName, projectRoot } = useLedgerInfo();
  const [showingDrafts, setShowingDrafts] = useState(false);

  return (
    <div className="flex h-full flex-col">
      <div className="flex h-12 shrink-0 items-center gap-0.5 px-2">
        <Link
          href="/"
          title={projectRoot}
          className="hover:bg-selected mr-auto flex h-8 min-w-0 items-center gap-2 rounded-md px-1.5 font-semibold"
        >
          <span className="bg-accent-solid text-on-solid rounded-md p-1">
            <Scale aria-hidden className="size-3.5" />
          </span>
          <span className="truncate">{projectName}</span>
        </Link>
        <HeaderActions />
      </div>

      <nav
        aria-label="Problems"
        className="relative flex min-h-0 flex-1 flex-col overflow-y-auto px-2 py-1"
      >
        <SectionLinks />
        <ProblemTree />
      </nav>

      <div className="border-t p-2">
        <FooterActions />
        <div className="flex gap-1">
          <SidebarButton icon={FilePen} onClick={() => setShowingDrafts(true)}>
            Browser drafts
          </SidebarButton>
          <NotificationsButton />
          <ThemeMenu />
        </div>
      </div>

      {showingDrafts && <DraftsDialog onClose={() => setShowingDrafts(false)} />}
    </div>
  );
}
