import type { ReactNode } from 'react';
import { reviewerLabel } from '@/components/problem/board/participants';
import { Bullets } from '@/components/ui/bullets';
import { Callout } from '@/components/ui/callout';
import { Disclosure } from '@/components/ui/disclosure';
import { listed, plural } from '@/components/ui/format';
import { Markdown } from '@/components/ui/markdown';
import { RelativeTime } from '@/components/ui/relative-time';
import { AGENT_NAMES } from '@/machines/agent-names';
import type { PlanProps } from './types';

/** What to know about this version before reading it. */
export function PlanNotices({ problem, plan }: PlanProps): ReactNode {
  const { reportedApproval: reported, leftOut } = plan;
  const warnings = [
    ...(problem.analysis?.warnings ?? []),
    ...plan.warnings.map(({ reviewer, text }) => `${reviewerLabel(problem, reviewer)}: ${text}`),
  ];

  return (
    <>
      {reported && (
        <Callout
          tone="neutral"
          title={
            <>
              {AGENT_NAMES[reported.agent]} reported <RelativeTime at={reported.at} /> that this
              version was approved in its own dialog
            </>
          }
        >
          That is its word, and decides nothing here.
        </Callout>
      )}
      {warnings.length > 0 && (
        <Callout tone="warning" title="Read these with care">
          <Bullets items={warnings} />
        </Callout>
      )}
      {plan.round > 1 && <Revision problem={problem} plan={plan} />}
      {leftOut.length > 0 && (
        <Disclosure
          title={`${plural(leftOut.length, 'secret, generated or binary file')} left out`}
        >
          <Bullets items={leftOut} />
        </Disclosure>
      )}
    </>
  );
}

function Revision({ problem: { analysis }, plan }: PlanProps): ReactNode {
  const counts = (['changed', 'added', 'removed'] as const).flatMap((kind) => {
    const keys = plan.changes.filter(({ change }) => change === kind).map(({ key }) => key);
    return keys.length > 0
      ? `${keys.length > 5 ? plural(keys.length, 'part') : keys.join(', ')} ${kind}`
      : [];
  });
  const what = listed(counts) || 'only the text around its parts has changed';
  const told = [...(analysis?.changes ?? []), ...(analysis?.openPoints ?? [])];

  return (
    <Callout tone="neutral" title={`Since round ${plan.round - 1}: ${what}`}>
      {analysis?.summary && (
        <>
          <Markdown text={analysis.summary} />
          {told.length > 0 && <Bullets items={told} />}
        </>
      )}
    </Callout>
  );
}
