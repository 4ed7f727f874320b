import { CircleDot, CircleOff, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { StanceBadge } from '@/components/problem/badges';
import type { Point } from '@/components/problem/types';
import { Badge } from '@/components/ui/badge';
import { MarkLine } from './mark-list';
import { evidenceMarks, positionMarks, stanceMarks, type Mark } from './marks';
import { concernOf, stanceOf, type Participant } from './participants';

interface BoardCellProps {
  point: Point;
  participant: Participant;
  expanded: boolean;
  onToggle: () => void;
}

/** Where one participant stands on one point. Pressing it shows their own words. */
export function BoardCell({ point, participant, expanded, onToggle }: BoardCellProps): ReactNode {
  const { reviewer, label } = participant;
  const { badge, marks } = reviewer === null ? primaryCell(point) : reviewerCell(point, reviewer);

  return (
    <td className="min-w-0 px-1 py-1.5 align-top @max-2xl:grow @max-2xl:basis-24 @max-2xl:p-0">
      <button
        type="button"
        aria-expanded={expanded}
        onClick={onToggle}
        className="hover:bg-hover aria-expanded:bg-selected flex w-full flex-col items-start gap-1 rounded-md p-1.5 text-left"
      >
        <span className="text-faint max-w-full truncate text-xs @2xl:sr-only">
          {label}
          <span className="sr-only"> on {point.key}:</span>
        </span>
        {badge}
        {marks.map(({ icon, tone, short }) => (
          <MarkLine key={short} icon={icon} tone={tone}>
            {short}
          </MarkLine>
        ))}
      </button>
    </td>
  );
}

interface Content {
  badge: ReactNode;
  marks: Omit<Mark, 'long'>[];
}

function primaryCell(point: Point): Content {
  if (point.dropped) return { badge: <Badge icon={CircleOff}>Dropped</Badge>, marks: [] };
  if (!point.position) return silent('No position');

  return {
    badge: <Badge icon={CircleDot}>Proposes</Badge>,
    marks: [...positionMarks(point), ...evidenceMarks(point.evidence)],
  };
}

function reviewerCell(point: Point, reviewer: string): Content {
  const held = stanceOf(point, reviewer);
  if (held) {
    return {
      badge: <StanceBadge stance={held.stance} />,
      marks: [...stanceMarks(held), ...evidenceMarks(held.quotes)],
    };
  }

  if (concernOf(point, reviewer)) return { badge: <Badge icon={Plus}>Raised</Badge>, marks: [] };
  return silent('No stance');
}

function silent(text: string): Content {
  return { badge: <span className="text-faint text-xs/5">{text}</span>, marks: [] };
}
