import type { ReactNode } from 'react';
import { SeverityBadge, StanceBadge } from '@/components/problem/badges';
import {
  participantsOf,
  primaryName,
  reviewerLabel,
  stanceOf,
  concernOf,
  unclearWordsOf,
} from '@/components/problem/board/participants';
import { Position, ReviewerWords } from '@/components/problem/board/statement';
import { statusNote } from '@/components/problem/board/wording';
import type { Point, Problem } from '@/components/problem/types';
import { cn } from '@/components/ui/cn';
import { listed } from '@/components/ui/format';
import { InlineCode } from '@/components/ui/inline-code';
import { worstOf } from '@/machines/severity';
import { Advice } from './card-parts';

interface SidesProps {
  problem: Problem;
  point: Point;
}

/** All that a choice on the point answers, its duplicates included. */
export function Sides({ problem, point }: SidesProps): ReactNode {
  const duplicates = problem.board.filter(({ key }) => point.duplicates.includes(key));

  return (
    <>
      <SidesOfOne problem={problem} point={point} />
      {duplicates.map((each) => (
        <div key={each.key} className="space-y-3 border-t pt-3">
          <p className="text-muted">
            <span className="font-mono text-xs">{each.key}</span> is merged into this
            {each.position && (
              <>
                : <InlineCode text={each.topic} />
              </>
            )}
          </p>
          <SidesOfOne problem={problem} point={each} />
        </div>
      ))}
    </>
  );
}

export function SidesOfOne({ problem, point }: SidesProps): ReactNode {
  const reviewers = participantsOf(problem).flatMap(({ reviewer }) => reviewer ?? []);
  const hasMoreToSay = (name: string): boolean =>
    Boolean(concernOf(point, name)) || unclearWordsOf(problem, point, name).length > 0;
  const agreeing = reviewers.filter(
    (name) => stanceOf(point, name)?.stance === 'AGREE' && !hasMoreToSay(name),
  );
  const speaking = reviewers.filter(
    (name) => !agreeing.includes(name) && (stanceOf(point, name) ?? hasMoreToSay(name)),
  );
  const confirming = agreeing.filter((name) => point.confirmedBy.includes(name));
  const note =
    point.status === 'open' &&
    (statusNote(point) ?? (point.position && 'No reviewer has agreed to this.'));

  return (
    <>
      <div
        className={cn(
          'grid grid-cols-1 gap-x-6 gap-y-4',
          point.position && speaking.length > 0 && '@2xl:grid-cols-2',
        )}
      >
        {point.position && (
          <Side
            name={problem.analysis?.plan ? 'As it is written' : primaryName(problem)}
            beside={
              confirming.length > 0 && (
                <span className="text-muted">
                  with {listed(confirming.map((name) => reviewerLabel(problem, name)))}
                </span>
              )
            }
          >
            <Position point={point} />
          </Side>
        )}
        <div className="min-w-0 space-y-4 empty:hidden">
          {speaking.map((reviewer) => {
            const held = stanceOf(point, reviewer);
            const objections = point.disagreements.filter((each) => each.reviewer === reviewer);
            const rated = [held, concernOf(point, reviewer), ...objections];
            const badges = (
              <>
                {held && <StanceBadge stance={held.stance} />}
                <SeverityBadge severity={worstOf(rated.map((each) => each?.severity ?? null))} />
              </>
            );
            return (
              <Side key={reviewer} name={reviewerLabel(problem, reviewer)} beside={badges}>
                <ReviewerWords {...{ problem, point, reviewer }} showsSeverity={false} />
              </Side>
            );
          })}
        </div>
      </div>
      {point.disagreements.map(
        ({ id, reviewer, state, advice }) =>
          advice &&
          state === 'standing' && (
            <Advice
              key={id}
              from={primaryName(problem)}
              advice={`${advice.recommendation} ${reviewerLabel(problem, reviewer)}’s objection`}
              reason={advice.reason}
            />
          ),
      )}
      {note && <p className="text-muted">{note}</p>}
    </>
  );
}

export function Side({
  name,
  beside,
  children,
}: {
  name: string;
  beside?: ReactNode;
  children: ReactNode;
}): ReactNode {
  return (
    <div role="group" aria-label={name} className="min-w-0 space-y-2">
      <p className="flex min-h-5 flex-wrap items-center gap-x-2">
        <span className="min-w-0 font-medium">{name}</span> {beside}
      </p>
      {children}
    </div>
  );
}
