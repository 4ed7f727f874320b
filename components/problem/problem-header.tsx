import {
  ChevronRight,
  Clock,
  Download,
  Ellipsis,
  FolderInput,
  GitBranchPlus,
  History,
  Pencil,
  Tag,
  Trash2,
  Zap,
} from 'lucide-react';
import Link from 'next/link';
import { useRouter } from 'next/navigation';
import type { ReactNode } from 'react';
import { problemHref } from '@/components/shell/navigation';
import { PageHeader } from '@/components/shell/page';
import { Badge } from '@/components/ui/badge';
import { IconButton } from '@/components/ui/icon-button';
import { InlineCode } from '@/components/ui/inline-code';
import { Menu } from '@/components/ui/menu';
import { shownState } from '@/machines/problem/shown-state';
import { actionHref } from './actions';
import { StateBadge } from './badges';
import { Byline } from './byline';
import { canRevisit } from './offers';
import { useOpenDialog } from './open-dialog';
import type { Problem } from './types';
import { useDeleteProblem } from './use-delete-problem';
import { useDownloadBundle } from './use-download-bundle';

export function ProblemHeader({ problem }: { problem: Problem }): ReactNode {
  return (
    <PageHeader
      title={problem.title}
      breadcrumbs={problem.ancestors.length > 0 && <Breadcrumbs problem={problem} />}
      actions={<ProblemMenu problem={problem} />}
      meta={
        <>
          <StateBadge state={shownState(problem)} />
          {problem.memory.domain !== 'general' && <Badge icon={Tag}>{problem.memory.domain}</Badge>}
          <span className="flex min-w-0 flex-wrap items-center gap-1.5">
            <span>#{problem.id}</span>
            <span aria-hidden className="text-faint">
              ·
            </span>
            <Byline of={problem} />
          </span>
        </>
      }
    />
  );
}

function Breadcrumbs({ problem }: { problem: Problem }): ReactNode {
  return (
    <nav aria-label="Parent problems" className="flex min-w-0 flex-wrap items-center gap-1">
      {problem.ancestors.map(({ id, title }) => (
        <span key={id} className="flex min-w-0 items-center gap-1">
          <Link href={problemHref(id)} className="hover:text-fg max-w-72 truncate rounded-sm">
            <InlineCode text={title} />
          </Link>
          <ChevronRight aria-hidden className="size-3.5" />
        </span>
      ))}
    </nav>
  );
}

function ProblemMenu({ problem }: { problem: Problem }): ReactNode {
  const router = useRouter();
  const open = useOpenDialog();
  const deleteProblem = useDeleteProblem(problem);
  const downloadBundle = useDownloadBundle(problem.id);

  return (
    <Menu
      trigger={<IconButton icon={Ellipsis} label="Problem actions" variant="secondary" />}
      items={[
        {
          label: 'Edit',
          icon: Pencil,
          disabled: !problem.takes.includes('problem.edited'),
          onSelect: () => open({ kind: 'edit' }),
        },
        {
          label: 'Add sub-problem',
          icon: GitBranchPlus,
          onSelect: () => open({ kind: 'subProblem' }),
        },
        { label: 'Move', icon: FolderInput, onSelect: () => open({ kind: 'move' }) },
        { label: 'Set the domain', icon: Tag, onSelect: () => open({ kind: 'domain' }) },
        'separator',
        {
          label: 'Decide now',
          icon: Zap,
          disabled: !problem.takes.includes('problem.selected'),
          onSelect: () => open({ kind: 'decideNow' }),
        },
        {
          label: 'Defer',
          icon: Clock,
          disabled: !problem.takes.includes('problem.deferred'),
          onSelect: () => router.push(actionHref(problem.id, 'defer')),
        },
        {
          label: 'Revisit',
          icon: History,
          disabled: !canRevisit(problem),
          onSelect: () => open({ kind: 'revisit' }),
        },
        { label: 'Download a bundle', icon: Download, onSelect: downloadBundle },
        'separator',
        {
          label: 'Delete',
          icon: Trash2,
          destructive: true,
          disabled: !problem.takes.includes('problem.deleted'),
          onSelect: deleteProblem,
        },
      ]}
    />
  );
}
