import { useState, type ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';

const MORE = 25;

interface Bounded<Item> {
  shown: Item[];
  hidden: number;
  showMore: () => void;
}

export function useBounded<Item>(items: Item[], atFirst: number): Bounded<Item> {
  const [limit, setLimit] = useState(atFirst);

  return {
    shown: items.slice(0, limit),
    hidden: Math.max(0, items.length - limit),
    showMore: () => setLimit(limit + MORE),
  };
}

interface BoundedListProps<Item> {
  list: Bounded<Item>;
  children: (item: Item) => ReactNode;
}

export function BoundedList<Item>({ list, children }: BoundedListProps<Item>): ReactNode {
  const { shown, hidden, showMore } = list;

  return (
    <Card flush>
      <ul className="divide-y">{shown.map(children)}</ul>
      {hidden > 0 && (
        <Button variant="ghost" className="flex w-full rounded-t-none" onClick={showMore}>
          Show {Math.min(hidden, MORE)} more
        </Button>
      )}
    </Card>
  );
}
