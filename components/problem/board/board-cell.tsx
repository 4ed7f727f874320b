import { CircleDot, CircleOff, MessageCircleWarning, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { StanceBadge, UnclearBadge } from '@/components/problem/badges';
import type { Point, Problem } from '@/components/problem/types';
import { Badge } from '@/components/ui/badge';
import { isObjection } from '@/machines/stance';
import { MarkLine } from './mark-list';
import { concernMarks, evidenceMarks, positionMarks, stanceMarks, type Mark } from './marks';
import { concernOf, stanceOf, unclearWordsOf, type Participant } from './participants';

interface BoardCellProps {
  problem: Problem;
  point: Point;
  participant: Participant;
  expanded: boolean;
  onToggle: () => void;
}

/** Where one participant stands on one point. Pressing it shows their own words. */
export function BoardCell(props: BoardCellProps): ReactNode {
  const { problem, point, participant, expanded, onToggle } = props;
  const { reviewer, label } = participant;
  const { badge, marks } =
    reviewer === null ? primaryCell(point) : reviewerCell(problem, point, reviewer);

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

const ALSO_UNCLEAR = {
  icon: MessageCircleWarning,
  tone: 'warning',
  short: 'Also unclear words',
} as const;

function primaryCell(point: Point): Content {
  if (point.dropped) return { badge: <Badge icon={CircleOff}>Dropped</Badge>, marks: [] };
  if (!point.position) return silent('No position');

  return {
    badge: <Badge icon={CircleDot}>Proposes</Badge>,
    marks: [...positionMarks(point), ...evidenceMarks(point.evidence)],
  };
}

function reviewerCell(problem: Problem, point: Point, reviewer: string): Content {
  const held = stanceOf(point, reviewer);
  const isUnclear = unclearWordsOf(problem, point, reviewer).length > 0;

  if (isUnclear && !(held && isObjection(held.stance)))
    return { badge: <UnclearBadge />, marks: [] };
  if (held) {
    return {
      badge: <StanceBadge stance={held.stance} />,
      marks: [
        ...(isUnclear ? [ALSO_UNCLEAR] : []),
        ...stanceMarks(problem, held),
        ...evidenceMarks(held.quotes),
      ],
    };
  }

  const concern = concernOf(point, reviewer);
  if (concern) return { badge: <Badge icon={Plus}>Raised</Badge>, marks: concernMarks(concern) };
  return silent('No stance');
}

function silent(text: string): Content {
  return { badge: <span className="text-faint text-xs/5">{text}</span>, marks: [] };
}
