import { CircleCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { reviewerLabel } from '@/components/board/participants';
import { Quotes } from '@/components/problem/quotes';
import type { Problem } from '@/components/problem/types';
import { Callout } from '@/components/ui/callout';
import { plural } from '@/components/ui/format';
import type { Preview } from './approval-machine';

/** What the person would be approving in spite of. None of it stops an approval. */
export function LooseEnds({ problem, preview }: { problem: Problem; preview: Preview }): ReactNode {
  const { openDisagreements, unsettledPoints, unansweredQuestions, quotes } = preview;
  const missing = quotes.filter(({ check }) => check.result === 'notFound');
  const { final, selection } = problem;
  const outdated = final?.current === false && final.alternativeId === selection?.alternativeId;

  const groups = [
    {
      name: 'open disagreement',
      lines: openDisagreements.map(({ key, reviewer, state, objection }) => {
        const who = `${reviewerLabel(problem, reviewer)} on ${key}`;
        return state === 'withdrawn' ? `${who} (withdrawn)` : `${who}: ${objection?.reason ?? ''}`;
      }),
    },
    {
      name: 'open imported disagreement',
      lines: preview.openImportedDisagreements.map((each) => `${each.reviewer}: ${each.summary}`),
    },
    { name: 'unsettled point', lines: unsettledPoints.map(({ key, topic }) => `${key} ${topic}`) },
    { name: 'unanswered question', lines: unansweredQuestions.map(({ question }) => question) },
  ].filter(({ lines }) => lines.length > 0);

  if (groups.length === 0 && missing.length === 0 && !outdated) {
    return (
      <p className="text-muted flex gap-2 text-sm">
        <CircleCheck aria-hidden className="text-success mt-0.5" />
        Nothing is left open, and no quote behind the decision failed its check.
      </p>
    );
  }

  return (
    <Callout role="group" aria-label="Before you approve" tone="warning" title="Before you approve">
      {outdated && (
        <p className="text-fg">The debate has moved on since this proposal was written.</p>
      )}
      {groups.map(({ name, lines }) => (
        <div key={name}>
          <p className="text-fg">{plural(lines.length, name)}</p>
          <ul className="list-disc pl-5">
            {lines.map((line, index) => (
              <li key={index}>{line}</li>
            ))}
          </ul>
        </div>
      ))}
      {missing.length > 0 && (
        <div className="space-y-1">
          <p className="text-fg">{plural(missing.length, 'quote')} not found in the files</p>
          <Quotes quotes={missing} />
        </div>
      )}
    </Callout>
  );
}
