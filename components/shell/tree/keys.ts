import type { TreeRow } from './rows';

const PAGE_ROWS = 10;

export type TreeCommand = { moveTo: number } | 'toggle' | 'open';

/** What a key means on the row at `index`, after the ARIA tree pattern. Null for other keys. */
export function commandFor(key: string, rows: TreeRow[], index: number): TreeCommand | null {
  const row = rows[index];
  if (!row) return null;

  const move = (to: number): TreeCommand => ({
    moveTo: Math.max(0, Math.min(to, rows.length - 1)),
  });

  switch (key) {
    case 'ArrowDown':
      return move(index + 1);
    case 'ArrowUp':
      return move(index - 1);
    case 'PageDown':
      return move(index + PAGE_ROWS);
    case 'PageUp':
      return move(index - PAGE_ROWS);
    case 'Home':
      return move(0);
    case 'End':
      return move(rows.length - 1);
    case 'ArrowRight':
      if (row.expanded === false) return 'toggle';
      return move(row.expanded ? index + 1 : index);
    case 'ArrowLeft':
      if (row.expanded) return 'toggle';
      if (row.level === 1) return move(index);
      return move(rows.findIndex(({ problem }) => problem.id === row.problem.parentId));
    case 'Enter':
    case ' ':
      return 'open';
    default:
      return null;
  }
}
