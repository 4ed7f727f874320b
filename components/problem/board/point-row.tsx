import { useRef, useState, type ReactNode } from 'react';
import { hasCard } from '@/components/problem/settle/cards';
import { ChangePoint } from '@/components/problem/settle/change-point';
import type { Point, Problem } from '@/components/problem/types';
import { Button } from '@/components/ui/button';
import { BoardCell } from './board-cell';
import type { Participant } from './participants';
import { PointHistory } from './point-history';
import { PointSummary } from './point-summary';
import { Statement } from './statement';

interface PointRowProps {
  problem: Problem;
  point: Point;
  participants: Participant[];
}

type Shown = 'history' | 'choices' | { reviewer: string | null } | null;

export function PointRow({ problem, point, participants }: PointRowProps): ReactNode {
  const [shown, setShown] = useState<Shown>(null);
  const toggle = useRef<HTMLButtonElement>(null);
  const isDecided =
    point.ruling !== null || point.disagreements.some(({ resolution }) => resolution);
  const speaker = participants.find(
    ({ reviewer }) => typeof shown !== 'string' && reviewer === shown?.reviewer,
  );

  return (
    <tbody className="border-t @max-2xl:block @max-2xl:first-of-type:border-t-0">
      <tr className="@max-2xl:relative @max-2xl:flex @max-2xl:flex-wrap @max-2xl:gap-1 @max-2xl:p-2">
        <th
          scope="row"
          className="py-3 pr-3 pl-3 text-left align-top font-normal @max-2xl:w-full @max-2xl:p-1.5"
        >
          <PointSummary
            problem={problem}
            point={point}
            expanded={shown === 'history'}
            onToggle={() => setShown(shown === 'history' ? null : 'history')}
          />
        </th>
        {participants.map((participant) => (
          <BoardCell
            key={participant.reviewer ?? ''}
            problem={problem}
            point={point}
            participant={participant}
            expanded={participant === speaker}
            onToggle={() => setShown(participant === speaker ? null : participant)}
          />
        ))}
        <td className="py-2 pr-3 text-right align-top @max-2xl:absolute @max-2xl:top-0.5 @max-2xl:right-0 @max-2xl:pr-2">
          {problem.takes.includes('point.ruled') && !hasCard(problem, point) && (
            <Button
              ref={toggle}
              size="sm"
              variant="ghost"
              aria-label={isDecided ? `Change ruling on ${point.key}` : `Rule on ${point.key}`}
              aria-expanded={shown === 'choices'}
              onClick={() => setShown(shown === 'choices' ? null : 'choices')}
            >
              {isDecided ? 'Change' : 'Rule'}
            </Button>
          )}
        </td>
      </tr>
      {shown && (
        <tr className="@max-2xl:block">
          <td colSpan={participants.length + 2} className="px-3 pb-3 @max-2xl:block">
            <div className="bg-subtle rounded-md border p-3">
              {shown === 'choices' ? (
                <ChangePoint
                  problem={problem}
                  point={point}
                  showsSides
                  onDone={() => {
                    setShown(null);
                    toggle.current?.focus();
                  }}
                />
              ) : speaker ? (
                <Statement problem={problem} point={point} participant={speaker} />
              ) : (
                <PointHistory problem={problem} point={point} />
              )}
            </div>
          </td>
        </tr>
      )}
    </tbody>
  );
}
