import { useEffect, useRef, type ReactNode } from 'react';
import type { Point, Problem } from '@/components/problem/types';
import { PointChoices } from './point-choices';
import { useToastSettled } from './settled';
import { Sides } from './sides';

interface ChangePointProps {
  problem: Problem;
  point: Point;
  /** False where their words are on the page already. */
  showsSides: boolean;
  onDone: () => void;
}

/** A card's choices, opened for a point that has no card: it is settled, or is not yet the person's. */
export function ChangePoint({ problem, point, showsSides, onDone }: ChangePointProps): ReactNode {
  const card = useRef<HTMLDivElement>(null);
  const toast = useToastSettled();
  useEffect(() => card.current?.focus({ preventScroll: true }), []);

  return (
    <div
      ref={card}
      data-card
      role="group"
      aria-label={`Your call on ${point.key}`}
      tabIndex={-1}
      className="space-y-3 text-sm outline-none"
    >
      {showsSides && <Sides problem={problem} point={point} />}
      <PointChoices
        problem={problem}
        point={point}
        onSettled={(settled) => {
          toast(settled);
          onDone();
        }}
      />
    </div>
  );
}
