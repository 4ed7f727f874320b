import { ChevronRight, Gavel, Info, Merge, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { PointBadge, SeverityBadge } from '@/components/problem/badges';
import type { Point, Problem } from '@/components/problem/types';
import { InlineCode } from '@/components/ui/inline-code';
import { MarkLine } from './mark-list';
import { reviewerLabel } from './participants';
import { OUTCOMES, rulingPhrase, statusNote } from './wording';

interface PointSummaryProps {
  problem: Problem;
  point: Point;
  /** Its history is showing. */
  expanded: boolean;
  onToggle: () => void;
}

export function PointSummary({ problem, point, expanded, onToggle }: PointSummaryProps): ReactNode {
  const { key, topic, position, status, settled, ruling, raisedBy, dropped } = point;
  const note = statusNote(point);

  return (
    <>
      <div className="flex flex-wrap items-start gap-x-2 gap-y-1 pl-4.5 @max-2xl:pr-14">
        <button
          type="button"
          aria-expanded={expanded}
          onClick={onToggle}
          className="group -ml-4.5 flex min-w-0 items-start gap-1 rounded-sm text-left text-sm font-medium"
        >
          <ChevronRight
            aria-hidden
            className="text-faint mt-[3px] size-3.5 group-aria-expanded:rotate-90"
          />
          <span className="line-clamp-3 min-w-0 group-hover:underline group-aria-expanded:line-clamp-none">
            <span className="text-faint mr-0.5 font-mono text-xs">{key}</span>{' '}
            <InlineCode text={topic} />
            <span className="sr-only"> (history)</span>
          </span>
        </button>
        <PointBadge status={status} settled={settled} />
        <SeverityBadge severity={point.severity} />
      </div>
      <div className="mt-1 space-y-1 pl-4.5">
        {ruling ? (
          <>
            <p className="line-clamp-3 text-sm">
              <InlineCode text={ruling.text} />
            </p>
            <MarkLine icon={Gavel} tone="neutral">
              {rulingPhrase(problem, ruling)}
            </MarkLine>
          </>
        ) : (
          !dropped &&
          position && (
            <p className="text-muted line-clamp-2 text-sm">
              <InlineCode text={position} />
            </p>
          )
        )}
        {point.disagreements.map(
          ({ id, reviewer, resolution, note }) =>
            resolution &&
            resolution !== 'ruling' && (
              <MarkLine key={id} icon={Gavel} tone="neutral">
                {reviewerLabel(problem, reviewer)}’s objection: {OUTCOMES[resolution].toLowerCase()}
                {note && `. ${note}`}
              </MarkLine>
            ),
        )}
        {point.mergedInto && (
          <MarkLine icon={Merge} tone="neutral">
            Merged into {point.mergedInto}
          </MarkLine>
        )}
        {raisedBy && (
          <MarkLine icon={Plus} tone="neutral">
            Raised by {reviewerLabel(problem, raisedBy)}
          </MarkLine>
        )}
        {note && (
          <MarkLine icon={Info} tone={settled ? 'neutral' : 'warning'}>
            {note}
          </MarkLine>
        )}
      </div>
    </>
  );
}
