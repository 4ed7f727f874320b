import { ListFilter } from 'lucide-react';
import { useDeferredValue, useMemo, useState, type ReactNode } from 'react';
import { QueryView } from '@/components/api/query-view';
import type { ProblemSummary } from '@/components/problem/types';
import { useProblemId } from '@/components/shell/navigation';
import { Skeleton } from '@/components/ui/skeleton';
import { useProblemList } from './problem-list';
import { lineOf, outlineOf, rowsOf } from './rows';
import { problemMatcher } from './search';
import { VirtualTree } from './virtual-tree';

export function ProblemTree(): ReactNode {
  return (
    <QueryView query={useProblemList()} loading={<Skeleton className="p-2" />}>
      {(problems) =>
        problems.length > 0 ? (
          <FilteredTree problems={problems} />
        ) : (
          <Remark>No problems yet.</Remark>
        )
      }
    </QueryView>
  );
}

function FilteredTree({ problems }: { problems: ProblemSummary[] }): ReactNode {
  const openId = useProblemId();
  const outline = useMemo(() => outlineOf(problems), [problems]);
  const [typed, setTyped] = useState('');
  const filter = useDeferredValue(typed.trim());

  const [collapsed, setCollapsed] = useState<ReadonlySet<number>>(new Set());
  const [revealed, setRevealed] = useState({ openId, filter });

  // What was just opened or searched for must not be hidden inside a collapsed problem.
  if (revealed.openId !== openId || revealed.filter !== filter) {
    const above = revealed.filter === filter ? lineOf(outline, openId).slice(1) : [...collapsed];
    setRevealed({ openId, filter });
    if (above.some((id) => collapsed.has(id))) setCollapsed(without(collapsed, above));
  }

  const rows = useMemo(
    () => rowsOf(outline, collapsed, filter ? problemMatcher(filter) : undefined),
    [outline, collapsed, filter],
  );

  function toggle(id: number): void {
    setCollapsed(collapsed.has(id) ? without(collapsed, [id]) : new Set([...collapsed, id]));
  }

  return (
    <>
      <div className="relative mt-2 mb-1 shrink-0 border-t pt-2">
        <ListFilter
          aria-hidden
          className="text-faint pointer-events-none absolute top-4 left-2.25"
        />
        <input
          type="search"
          aria-label="Filter problems"
          placeholder="Filter problems"
          autoComplete="off"
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
          className="placeholder:text-faint hover:bg-hover focus:bg-canvas h-8 w-full rounded-md pr-2 pl-8.25 text-sm -outline-offset-1 max-sm:text-lg"
        />
      </div>
      {rows.length > 0 ? (
        <VirtualTree rows={rows} openId={openId} onToggle={toggle} />
      ) : (
        <Remark>No problem has that title or number.</Remark>
      )}
    </>
  );
}

function Remark({ children }: { children: string }): ReactNode {
  return (
    <p role="status" className="text-faint px-2 py-3 text-sm">
      {children}
    </p>
  );
}

function without(ids: ReadonlySet<number>, removed: number[]): Set<number> {
  const remaining = new Set(ids);
  for (const id of removed) remaining.delete(id);
  return remaining;
}
