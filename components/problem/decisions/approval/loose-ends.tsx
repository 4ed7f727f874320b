import { CircleCheck, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { RouterOutputs } from '@/components/api/trpc';
import { reviewerLabel } from '@/components/problem/board/participants';
import { Quotes } from '@/components/problem/quotes';
import type { Problem } from '@/components/problem/types';
import { Bullets } from '@/components/ui/bullets';
import { Button } from '@/components/ui/button';
import { plural } from '@/components/ui/format';
import type { Preview } from './approval-machine';
import { dissentIn, DissentList } from './dissent';

interface LooseEndsProps {
  problem: Problem;
  preview: Preview | RouterOutputs['decisions']['looseEnds'];
  /** Says so when there are none. */
  confirmsNone?: boolean;
  heading?: string;
}

const LEFT_OPEN = 'left-open';

/** What the person would be approving in spite of. None of it stops an approval. */
export function LooseEnds(props: LooseEndsProps): ReactNode {
  return (
    <>
      <LeftOpen {...props} />
      <Remarks {...props} />
    </>
  );
}

/** For a footer, since a long decision pushes the dissent itself out of view. */
export function DissentCount({ problem, preview }: LooseEndsProps): ReactNode {
  const count = dissentIn(problem, preview).length + preview.openImportedDisagreements.length;
  if (count === 0) return null;

  function show(): void {
    const list = document.getElementById(LEFT_OPEN);
    list?.scrollIntoView({ block: 'start' });
    list?.focus({ preventScroll: true });
  }

  return (
    <div className="mr-auto -ml-2 flex max-sm:w-full">
      <Button variant="ghost" icon={TriangleAlert} className="text-warning px-2" onClick={show}>
        Open dissent ({count})
      </Button>
    </div>
  );
}

function LeftOpen(props: LooseEndsProps): ReactNode {
  const { problem, preview, confirmsNone, heading = 'Before you approve' } = props;
  const { unsettledPoints, unansweredQuestions, withoutSight, quotes, debateMovedOn } = preview;
  const dissent = dissentIn(problem, preview);
  const missing = quotes.filter(({ check }) => check.result === 'notFound');

  const groups = [
    {
      name: 'open imported disagreement',
      lines: preview.openImportedDisagreements.map((each) => `${each.reviewer}: ${each.summary}`),
    },
    {
      name: 'review',
      after: ' written without sight of the code',
      lines: withoutSight.map((each) => `${reviewerLabel(problem, each.reviewer)}: ${each.cause}`),
    },
    { name: 'unsettled point', lines: unsettledPoints.map(({ key, topic }) => `${key} ${topic}`) },
    { name: 'unanswered question', lines: unansweredQuestions.map(({ question }) => question) },
  ].filter(({ lines }) => lines.length > 0);
  const hasMore =
    groups.length > 0 || missing.length > 0 || debateMovedOn || preview.planWasRevised;

  if (dissent.length === 0 && !hasMore) {
    return (
      confirmsNone &&
      preview.newerThanText.length === 0 && (
        <p className="text-muted flex gap-2 text-sm">
          <CircleCheck aria-hidden className="text-success mt-0.5" />
          Nothing is left open, and no quote behind the decision failed its check.
        </p>
      )
    );
  }

  return (
    <div
      role="group"
      id={LEFT_OPEN}
      tabIndex={-1}
      aria-label={heading}
      className="border-warning-line divide-y overflow-hidden rounded-lg border text-sm"
    >
      <h3 className="bg-warning-soft border-warning-line flex gap-2 px-3.5 py-2 font-medium">
        <TriangleAlert aria-hidden className="text-warning mt-0.5" />
        {heading}
      </h3>

      {dissent.length > 0 && <DissentList problem={problem} items={dissent} />}
      {hasMore && (
        <div className="space-y-2 px-3.5 py-2.5">
          {debateMovedOn && (
            <p className="font-medium">The debate has moved on since this proposal was written.</p>
          )}
          {preview.planWasRevised && (
            <p className="font-medium">
              The plan has been revised since you selected it. This brief holds the earlier version.
            </p>
          )}
          {groups.map(({ name, after, lines }) => (
            <div key={name}>
              <p className="font-medium">
                {plural(lines.length, name)}
                {after}
              </p>
              <Bullets items={lines} />
            </div>
          ))}
          {missing.length > 0 && (
            <div className="space-y-1">
              <p className="font-medium">
                {plural(missing.length, 'quote')} not found in the files
              </p>
              <Quotes quotes={missing} />
            </div>
          )}
        </div>
      )}
    </div>
  );
}

/** They leave nothing open, yet any of them can hold dissent, so they are not folded away. */
function Remarks({ problem, preview }: LooseEndsProps): ReactNode {
  const remarks = preview.unansweredWords.filter(
    ({ kind }) => kind === 'remark' || kind === 'agreement',
  );
  if (remarks.length === 0) return null;

  return (
    <div
      role="group"
      aria-label="The reviewers’ summaries"
      className="text-muted space-y-1 text-sm"
    >
      {remarks.map(({ key, reviewer, text, replyId }) => (
        <p key={`${replyId} ${key}`} className="whitespace-pre-wrap">
          <span className="font-medium">
            {reviewerLabel(problem, reviewer)}, {key ? `agreeing on ${key}` : 'in summary'}:
          </span>{' '}
          {text}
        </p>
      ))}
    </div>
  );
}
