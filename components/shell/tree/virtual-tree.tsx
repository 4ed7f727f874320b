import { defaultRangeExtractor, useVirtualizer } from '@tanstack/react-virtual';
import { useEffect, useEffectEvent, useId, useRef, useState } from 'react';
import type { KeyboardEvent, ReactNode } from 'react';
import { commandFor } from './keys';
import type { TreeRow } from './rows';
import { ROW_HEIGHT, TreeItem } from './tree-item';

interface VirtualTreeProps {
  rows: TreeRow[];
  openId: number | null;
  onToggle: (problemId: number) => void;
}

/** Draws only the rows in sight. */
export function VirtualTree({ rows, openId, onToggle }: VirtualTreeProps): ReactNode {
  const treeId = useId();
  const scroller = useRef<HTMLDivElement>(null);
  const [cursor, setCursor] = useState({ openId, problemId: openId });

  const activeId = cursor.openId === openId ? cursor.problemId : openId;
  const activeIndex = Math.max(
    0,
    rows.findIndex(({ problem }) => problem.id === activeId),
  );

  // eslint-disable-next-line react-hooks/incompatible-library -- Nothing memoises its result.
  const virtualizer = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 8,
    // A screen reader follows the active row, so that one is always drawn.
    rangeExtractor: (range) =>
      [...new Set([...defaultRangeExtractor(range), activeIndex])].sort((a, b) => a - b),
  });

  const revealActive = useEffectEvent(() => virtualizer.scrollToIndex(activeIndex));
  const shownActiveId = rows[activeIndex]?.problem.id === activeId ? activeId : null;
  useEffect(() => {
    if (shownActiveId !== null) revealActive();
  }, [shownActiveId]);

  function onKeyDown(event: KeyboardEvent): void {
    const command = commandFor(event.key, rows, activeIndex);
    const problemId = rows[activeIndex]?.problem.id;
    if (!command || !problemId || event.altKey || event.metaKey) return;
    event.preventDefault();

    if (command === 'open') document.getElementById(`${treeId}-${problemId}`)?.click();
    else if (command === 'toggle') onToggle(problemId);
    else setCursor({ openId, problemId: rows[command.moveTo]?.problem.id ?? problemId });
  }

  return (
    <div
      ref={scroller}
      role="tree"
      aria-label="Problems"
      aria-activedescendant={`${treeId}-${rows[activeIndex]?.problem.id}`}
      tabIndex={0}
      onKeyDown={onKeyDown}
      className="group -mx-2 min-h-0 flex-1 overflow-y-auto px-2 outline-none"
    >
      <div className="relative" style={{ height: virtualizer.getTotalSize() }}>
        {virtualizer.getVirtualItems().map(({ index, start }) => {
          const row = rows[index];

          return (
            row && (
              <TreeItem
                key={row.problem.id}
                id={`${treeId}-${row.problem.id}`}
                row={row}
                top={start}
                current={row.problem.id === openId}
                active={index === activeIndex}
                onToggle={() => onToggle(row.problem.id)}
              />
            )
          );
        })}
      </div>
    </div>
  );
}
