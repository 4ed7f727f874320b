import { useState, type ReactNode } from 'react';
import type { Point, Problem } from '@/components/problem/types';
import { Button } from '@/components/ui/button';
import { BoardCell } from './board-cell';
import type { Participant } from './participants';
import { PointHistory } from './point-history';
import { PointSummary } from './point-summary';
import { RuleDialog } from './rule-dialog';
import { Statement } from './statement';

interface PointRowProps {
  problem: Problem;
  point: Point;
  participants: Participant[];
  /** This is the point to rule on next. */
  isNext: boolean;
}

type Shown = 'history' | { reviewer: string | null } | null;

export function PointRow({ problem, point, participants, isNext }: PointRowProps): ReactNode {
  const [shown, setShown] = useState<Shown>(null);
  const [ruling, setRuling] = useState(false);
  const speaker = participants.find(
    ({ reviewer }) => shown !== 'history' && reviewer === shown?.reviewer,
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
          {problem.takes.includes('point.ruled') && (
            <Button
              size="sm"
              variant={point.settled ? 'ghost' : 'secondary'}
              aria-label={point.ruling ? `Change ruling on ${point.key}` : `Rule on ${point.key}`}
              data-settle-next={isNext || undefined}
              onClick={() => setRuling(true)}
            >
              {point.ruling ? 'Change' : 'Rule'}
            </Button>
          )}
          {ruling && (
            <RuleDialog problem={problem} point={point} onClose={() => setRuling(false)} />
          )}
        </td>
      </tr>
      {shown && (
        <tr className="@max-2xl:block">
          <td colSpan={participants.length + 2} className="px-3 pb-3 @max-2xl:block">
            <div className="bg-subtle rounded-md border p-3">
              {speaker ? (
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
