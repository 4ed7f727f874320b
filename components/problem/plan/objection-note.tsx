import { useEffect, useRef, type ReactNode } from 'react';
import { SeverityBadge } from '@/components/problem/badges';
import { MarkList } from '@/components/problem/board/mark-list';
import { concernMarks, sourceMarks } from '@/components/problem/board/marks';
import { OwnWords } from '@/components/problem/board/own-words';
import { concernOf, primaryName, reviewerLabel } from '@/components/problem/board/participants';
import { ReplyLink } from '@/components/problem/board/reply-link';
import { Quotes } from '@/components/problem/quotes';
import { Advice } from '@/components/problem/settle/card-parts';
import type { Point, Problem } from '@/components/problem/types';
import { Badge } from '@/components/ui/badge';
import type { Label } from '@/components/ui/tone';
import { REJECTION } from '@/machines/stance';
import { MarginChoices } from './margin-choices';
import { Note } from './note';
import type { Answered, Objection } from './types';

const STANDINGS: Record<Objection['standing'], Label | null> = {
  new: null,
  repeated: { label: 'Still objects', tone: 'danger' },
  unanswered: { label: 'Not said if this version meets it', tone: 'warning' },
};

const OUTCOMES: Record<Answered['outcome'], Label> = {
  agrees: { label: 'Now agrees', tone: 'success' },
  accepted: { label: 'Accepted', tone: 'info' },
  rejected: { label: 'Rejected', tone: 'neutral' },
  deferred: { label: 'Deferred', tone: 'neutral' },
  ruled: { label: 'Ruled on', tone: 'info' },
};

interface ObjectionNoteProps {
  problem: Problem;
  said: Objection | Answered;
  /** A point has one row of choices, below the last of the notes on it. */
  hasChoices: boolean;
}

/** An objection or a concern in its author's words, with the ways to settle it or how it ended. */
export function ObjectionNote({ problem, said, hasChoices }: ObjectionNoteProps): ReactNode {
  const note = useRef<HTMLElement>(null);
  const stands = 'standing' in said;
  const stood = useRef(stands);

  // Settling it removes its buttons. The keyboard goes on from here, not from the page's top.
  useEffect(() => {
    if (stood.current !== stands && document.activeElement === document.body)
      note.current?.focus({ preventScroll: true });
    stood.current = stands;
  }, [stands]);

  const point = problem.board.find(({ key }) => key === said.key);
  if (!point) return null;

  const reviewer = reviewerLabel(problem, said.reviewer);
  const ending = stands ? null : endingOf(said, point);
  const status = stands ? STANDINGS[said.standing] : ending && OUTCOMES[ending.outcome];

  const heading = (
    <>
      <span>
        <span className="font-medium">{reviewer}</span>{' '}
        <span className="text-muted">{point.raisedBy ? `raises ${point.key}` : 'objects'}</span>
      </span>
      <SeverityBadge severity={said.severity} />
      {status && <Badge tone={status.tone}>{status.label}</Badge>}
      {stands && said.isOverruled && <Badge tone="warning">After your answer</Badge>}
    </>
  );

  return (
    <Note
      ref={note}
      aria-label={`${reviewer} ${point.raisedBy ? 'raises' : 'objects to'} ${point.key}`}
      data-card={hasChoices ? `point-${point.key}` : undefined}
      heading={heading}
      className={stands ? 'border-line-strong bg-raised shadow-xs' : 'bg-subtle text-muted'}
    >
      <OwnWords text={said.text} />
      {stands && <Grounds problem={problem} point={point} objection={said} />}
      {ending?.answer && (
        <p className="whitespace-pre-wrap">
          <span className="text-fg font-medium">
            {ending.outcome === 'agrees' ? 'Now' : 'You'}:
          </span>{' '}
          {ending.answer}
        </p>
      )}
      {hasChoices && (
        <MarginChoices problem={problem} point={point} isOpen={stands && !point.ruling} />
      )}
    </Note>
  );
}

interface GroundsProps {
  problem: Problem;
  point: Point;
  objection: Objection;
}

function Grounds({ problem, point, objection }: GroundsProps): ReactNode {
  const { disagreementId, reviewer, replyId, quotes } = objection;
  const { objection: stance, advice } =
    point.disagreements.find(({ id }) => id === disagreementId) ?? {};
  const concern = concernOf(point, reviewer);
  const marks = [
    ...sourceMarks(problem, stance ?? { replyId, primarysReading: false }),
    ...(concern && !stance ? concernMarks(concern) : []),
  ];

  return (
    <>
      <MarkList marks={marks} />
      <Quotes quotes={quotes} />
      {advice && (
        <Advice
          from={primaryName(problem)}
          advice={`${advice.recommendation} it`}
          reason={advice.reason}
        />
      )}
      <ReplyLink replyId={replyId} line={(stance ?? concern)?.line ?? null} />
    </>
  );
}

/** A ruling on a part has a note of its own. One on a concern is how that is accepted or rejected. */
function endingOf(
  said: Answered,
  { ruling, raisedBy }: Point,
): Pick<Answered, 'outcome' | 'answer'> {
  if (said.outcome !== 'ruled' || !ruling) return said;
  if (!raisedBy) return { outcome: 'ruled', answer: '' };
  if (ruling.text === REJECTION) return { outcome: 'rejected', answer: '' };
  if (ruling.reviewer !== said.reviewer) return { outcome: 'ruled', answer: ruling.text };

  const [, added = ''] = ruling.text.split(said.text);
  return {
    outcome: 'accepted',
    answer: ruling.text.includes(said.text) ? added.trim() : ruling.text,
  };
}
