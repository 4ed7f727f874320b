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

function Position({ point }: { point: Point }): ReactNode {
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
}

function ReviewerWords({ problem, point, reviewer }: ReviewerWordsProps): ReactNode {
  const held = stanceOf(point, reviewer);
  const concern = held ? undefined : concernOf(point, reviewer);
  const unclear = unclearWordsOf(problem, point, reviewer);

  if (!held && !concern && unclear.length === 0) {
    return <p className="text-muted text-sm">It has taken no stance. Silence is not agreement.</p>;
  }

  return (
    <>
      {held && (
        <>
          <SeverityBadge severity={held.severity} />
          <OwnWords text={argumentOf(point, held)} />
          <MarkList marks={stanceMarks(problem, held)} />
          <Quotes quotes={held.quotes} />
          <ReplyLink replyId={held.replyId} line={held.line} />
        </>
      )}
      {concern && (
        <>
          <SeverityBadge severity={concern.severity} />
          <OwnWords text={concern.text} />
          <MarkList marks={concernMarks(concern)} />
          <ReplyLink replyId={concern.replyId} line={concern.line} />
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
