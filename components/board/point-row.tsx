import { ChevronRight, Gavel, Info } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { POINT_LABELS } from '@/components/problem/labels';
import type { Point, Problem } from '@/components/problem/types';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { BoardCell } from './board-cell';
import { MarkLine } from './mark-list';
import { reviewerLabel, type Participant } from './participants';
import { PointHistory } from './point-history';
import { RuleDialog } from './rule-dialog';
import { Statement } from './statement';
import { rulingPhrase, statusNote } from './wording';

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
      <tr className="@max-2xl:flex @max-2xl:flex-wrap @max-2xl:gap-1 @max-2xl:p-2">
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
            point={point}
            participant={participant}
            expanded={participant === speaker}
            onToggle={() => setShown(participant === speaker ? null : participant)}
          />
        ))}
        <td className="py-2 pr-3 text-right align-top @max-2xl:w-full @max-2xl:px-1.5 @max-2xl:py-1 @max-2xl:text-left @max-2xl:empty:hidden">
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

interface PointSummaryProps extends Pick<PointRowProps, 'problem' | 'point'> {
  expanded: boolean;
  onToggle: () => void;
}

function PointSummary({ problem, point, expanded, onToggle }: PointSummaryProps): ReactNode {
  const { key, topic, position, status, settled, ruling, raisedBy, dropped } = point;
  const { label, tone } = POINT_LABELS[status];
  const note = statusNote(point);

  return (
    <>
      <button
        type="button"
        aria-expanded={expanded}
        onClick={onToggle}
        className="group flex max-w-full items-start gap-1 rounded-sm text-left text-sm font-medium"
      >
        <ChevronRight
          aria-hidden
          className="text-faint mt-[3px] size-3.5 group-aria-expanded:rotate-90"
        />
        <span className="line-clamp-3 min-w-0 group-hover:underline group-aria-expanded:line-clamp-none">
          <span className="text-faint mr-0.5 font-mono text-xs">{key}</span> {topic}
          <span className="sr-only"> (history)</span>
        </span>
      </button>
      <div className="mt-0.5 space-y-1.5 pl-4.5">
        {ruling ? (
          <p className="line-clamp-3 text-sm">{ruling.text}</p>
        ) : (
          !dropped && position && <p className="text-muted line-clamp-2 text-sm">{position}</p>
        )}
        <div className="text-faint flex flex-wrap items-center gap-x-2 gap-y-1 text-xs">
          <Badge tone={tone}>{status === 'open' && settled ? 'Settled' : label}</Badge>
          {ruling && (
            <MarkLine icon={Gavel} tone="neutral">
              {rulingPhrase(problem, ruling)}
            </MarkLine>
          )}
          {raisedBy && <span>Raised by {reviewerLabel(problem, raisedBy)}</span>}
        </div>
        {note && (
          <MarkLine icon={Info} tone={settled ? 'neutral' : 'warning'}>
            {note}
          </MarkLine>
        )}
      </div>
    </>
  );
}
