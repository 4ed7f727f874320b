import { useQueryClient } from '@tanstack/react-query';
import { ChevronRight } from 'lucide-react';
import Link from 'next/link';
import type { MouseEvent, ReactNode } from 'react';
import { useTRPC } from '@/components/api/trpc';
import { DUE_LABEL, STATE_LABELS } from '@/components/problem/labels';
import { problemHref } from '@/components/shell/navigation';
import { cn } from '@/components/ui/cn';
import { InlineCode } from '@/components/ui/inline-code';
import { shownState } from '@/machines/problem/shown-state';
import { NEXT_STEP_LABELS } from '@/machines/step-labels';
import type { TreeRow } from './rows';
import { StateIcon } from './state-icon';

export const ROW_HEIGHT = 30;

const INDENT = 12;
/** Deeper problems are not indented further, or no room would be left for their titles. */
const DEEPEST_INDENTED_LEVEL = 8;

interface TreeItemProps {
  id: string;
  row: TreeRow;
  top: number;
  /** Its problem is the open one. */
  current: boolean;
  /** The keyboard is on it. */
  active: boolean;
  onToggle: () => void;
}

export function TreeItem({ id, row, top, current, active, onToggle }: TreeItemProps): ReactNode {
  const trpc = useTRPC();
  const queryClient = useQueryClient();
  const { problem, level, expanded } = row;
  const state = STATE_LABELS[shownState(problem)].label;
  const status = problem.needsYou
    ? `${state}, needs you: ${problem.dueSince ? DUE_LABEL : NEXT_STEP_LABELS[problem.nextStep]}`
    : state;

  // The problem is usually there by the time that the click comes.
  function prefetch(): void {
    const query = trpc.problems.get.queryOptions({ problemId: problem.id });
    void queryClient.prefetchQuery({ ...query, staleTime: 5000 });
  }

  function toggle(event: MouseEvent): void {
    event.preventDefault();
    event.stopPropagation();
    onToggle();
  }

  return (
    <Link
      id={id}
      role="treeitem"
      tabIndex={-1}
      href={problemHref(problem.id)}
      title={`${problem.title}\n${status}`}
      aria-label={`${problem.title}, #${problem.id}, ${status}`}
      aria-level={level}
      aria-posinset={row.position}
      aria-setsize={row.siblings}
      aria-expanded={expanded}
      aria-selected={current}
      onPointerEnter={prefetch}
      // The tree keeps the focus, since a row leaves the page when it is scrolled away.
      onMouseDown={(event) => event.preventDefault()}
      style={{
        top,
        height: ROW_HEIGHT,
        paddingLeft: (Math.min(level, DEEPEST_INDENTED_LEVEL) - 1) * INDENT,
      }}
      className={cn(
        'outline-accent absolute inset-x-0 flex items-center gap-1.5 rounded-md pr-2 text-sm -outline-offset-2',
        current ? 'bg-selected text-fg font-medium' : 'text-muted hover:bg-hover',
        active && 'group-focus-visible:outline-2',
      )}
    >
      {expanded === undefined ? (
        <span className="-mr-1.5 w-5 shrink-0" />
      ) : (
        <span
          onClick={toggle}
          className="text-faint hover:text-fg -mr-1.5 grid h-full w-5 shrink-0 place-items-center"
        >
          <ChevronRight aria-hidden className={cn('size-3.5', expanded && 'rotate-90')} />
        </span>
      )}
      <StateIcon state={shownState(problem)} />
      <span className="text-faint text-xs font-normal tabular-nums">#{problem.id}</span>
      <span className="min-w-0 flex-1 truncate">
        <InlineCode text={problem.title} />
      </span>
      <span
        className={cn('size-1.5 shrink-0 rounded-full', problem.needsYou && 'bg-accent-solid')}
      />
    </Link>
  );
}
