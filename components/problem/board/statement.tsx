import { MessageCircleQuestionMark } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { SeverityBadge, UnclearBadge } from '@/components/problem/badges';
import { Quotes } from '@/components/problem/quotes';
import type { Point, Problem } from '@/components/problem/types';
import { Button } from '@/components/ui/button';
import { AskDialog } from './ask-dialog';
import { MarkList } from './mark-list';
import { concernMarks, positionMarks, stanceMarks } from './marks';
import { OwnWords } from './own-words';
import {
  argumentOf,
  concernOf,
  stanceOf,
  unclearWordsOf,
  waitingAs,
  type Participant,
} from './participants';
import { ReplyLink } from './reply-link';

interface StatementProps {
  problem: Problem;
  point: Point;
  participant: Participant;
}

/** One participant's latest words on a point. */
export function Statement({ problem, point, participant }: StatementProps): ReactNode {
  const [asking, setAsking] = useState(false);
  const { reviewer, label } = participant;

  return (
    <div role="group" aria-label={`${label} on ${point.key}`} className="space-y-2">
      <div className="flex flex-wrap items-center justify-between gap-2">
        <p className="min-w-0 text-sm font-medium">
          {label} on {point.key}
        </p>
        <Button size="sm" icon={MessageCircleQuestionMark} onClick={() => setAsking(true)}>
          Ask about this
        </Button>
      </div>
      {reviewer === null ? (
        <Position point={point} />
      ) : (
        <ReviewerWords {...{ problem, point, reviewer }} />
      )}
      {asking && (
        <AskDialog {...{ problem, point, participant }} onClose={() => setAsking(false)} />
      )}
    </div>
  );
}

export function Position({ point }: { point: Point }): ReactNode {
  if (!point.position) return <p className="text-muted text-sm">It has taken no position.</p>;

  return (
    <>
      {point.dropped && <p className="text-muted text-sm">Before it dropped the point, it said:</p>}
      <OwnWords text={point.position} />
      <MarkList marks={positionMarks(point)} />
      <Quotes quotes={point.evidence} />
    </>
  );
}

interface ReviewerWordsProps extends Omit<StatementProps, 'participant'> {
  reviewer: string;
  /** False where it stands beside the reviewer's name. */
  showsSeverity?: boolean;
}

export function ReviewerWords({
  problem,
  point,
  reviewer,
  showsSeverity = true,
}: ReviewerWordsProps): ReactNode {
  const held = stanceOf(point, reviewer);
  const concern = concernOf(point, reviewer);
  // Doubt withdraws no objection, so that is shown beside it.
  const objection = point.disagreements.find(
    (each) => each.reviewer === reviewer && each.state === 'standing' && held?.stance === 'UNSURE',
  );
  const unclear = unclearWordsOf(problem, point, reviewer);

  if (!held && !concern && unclear.length === 0) {
    return <p className="text-muted text-sm">It has taken no stance. Silence is not agreement.</p>;
  }

  return (
    <>
      {concern && (
        <>
          {showsSeverity && <SeverityBadge severity={concern.severity} />}
          <OwnWords text={concern.ownText} />
          <MarkList marks={concernMarks(concern)} />
          <Quotes quotes={concern.quotes} />
          <ReplyLink replyId={concern.replyId} line={concern.line} />
        </>
      )}
      {objection && (
        <>
          <OwnWords text={objection.argument} />
          <Quotes quotes={objection.objection?.quotes ?? []} />
        </>
      )}
      {held && (
        <>
          {showsSeverity && <SeverityBadge severity={held.severity} />}
          <OwnWords text={argumentOf(point, held)} />
          <MarkList marks={stanceMarks(problem, held)} />
          <Quotes quotes={held.quotes} />
          <ReplyLink replyId={held.replyId} line={held.line} />
        </>
      )}
      {unclear.map((entry, index) => (
        <div key={index} className="space-y-2">
          <div className="flex flex-wrap items-center gap-2">
            <UnclearBadge />
            <ReplyLink replyId={entry.replyId} line={entry.line} />
          </div>
          <OwnWords verbatim text={entry.text} />
          {!waitingAs(problem, point, entry) && (
            <p className="text-muted text-sm">Your ruling answered these words.</p>
          )}
        </div>
      ))}
    </>
  );
}
