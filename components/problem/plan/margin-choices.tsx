import { useState, type ReactNode } from 'react';
import { keysOnCards } from '@/components/problem/settle/cards';
import { ChangePoint } from '@/components/problem/settle/change-point';
import { PointChoices } from '@/components/problem/settle/point-choices';
import { useToastSettled } from '@/components/problem/settle/settled';
import type { Point, Problem } from '@/components/problem/types';

interface MarginChoicesProps {
  problem: Problem;
  point: Point;
  /** Something on it still stands. */
  isOpen: boolean;
}

/** The choices of a point's card, or a link to them if it is settled or merged into another. */
export function MarginChoices({ problem, point, isOpen }: MarginChoicesProps): ReactNode {
  const toast = useToastSettled();
  const [isChanging, setIsChanging] = useState(false);
  const hasOwnCard = keysOnCards(problem).includes(point.key);

  if (hasOwnCard || (isOpen && !point.mergedInto))
    return <PointChoices problem={problem} point={point} onSettled={toast} />;
  if (isChanging)
    return (
      <ChangePoint {...{ problem, point }} showsSides={false} onDone={() => setIsChanging(false)} />
    );
  if (!problem.takes.includes('point.ruled')) return null;

  return (
    <button type="button" className="link block text-xs" onClick={() => setIsChanging(true)}>
      {point.mergedInto ? `Merged into ${point.mergedInto}. Change` : 'Change'}
    </button>
  );
}
