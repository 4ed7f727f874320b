import { Hourglass } from 'lucide-react';
import type { ReactNode } from 'react';
import { actionHref } from '@/components/problem/actions';
import { DUE_LABEL } from '@/components/problem/labels';
import type { ProblemSummary } from '@/components/problem/types';
import { problemHref } from '@/components/shell/navigation';
import { StateIcon } from '@/components/shell/tree/state-icon';
import { Badge } from '@/components/ui/badge';
import { formatDay } from '@/components/ui/format';
import { Section } from '@/components/ui/section';
import { shownState } from '@/machines/problem/shown-state';
import type { NextStep } from '@/machines/next-step';
import { NEXT_STEP_LABELS } from '@/machines/step-labels';
import { isWorkStep, whyItWaits } from '@/machines/work-steps';
import { BoundedList, useBounded } from './bounded-list';
import { ProblemRow } from './problem-row';

/** The tab on which a step is taken, where that is not the overview. */
const TAB_FOR: Partial<Record<NextStep, string>> = {
  requestReviews: 'reviews',
  awaitReplies: 'reviews',
  select: 'decisions',
  approve: 'decisions',
  reviewChanges: 'decisions',
};

/** These are taken beside the plan's text. */
const ON_A_PLAN: NextStep[] = ['requestReviews', 'awaitReplies', 'approve'];

interface NeedsYouProps {
  problems: ProblemSummary[];
  /** By problem, the name of the agent that waits for an answer to its plan. */
  agents: Map<number, string>;
}

export function NeedsYou({ problems, agents }: NeedsYouProps): ReactNode {
  const onPlans = problems.filter(
    ({ id, hasPlan, nextStep }) => agents.has(id) || (hasPlan && ON_A_PLAN.includes(nextStep)),
  );
  const tabFor = (id: number, step: NextStep): string | undefined =>
    onPlans.some((each) => each.id === id) ? undefined : TAB_FOR[step];
  const list = useBounded(problems, 8);

  return (
    <Section title="Needs you" meta={problems.length > 0 && problems.length.toLocaleString('en')}>
      {problems.length === 0 ? (
        <p className="text-muted text-sm">No problem is waiting for a decision from you.</p>
      ) : (
        <BoundedList list={list}>
          {({ id, title, nextStep, dueSince, toSettle, updatedAt, ...problem }) => (
            <ProblemRow
              key={id}
              leading={<StateIcon state={shownState(problem)} />}
              problemId={id}
              title={title}
              href={
                isWorkStep(nextStep)
                  ? actionHref(id, 'implementation')
                  : problemHref(id, tabFor(id, nextStep))
              }
              detail={
                agents.has(id)
                  ? 'Approving the plan here lets it go on.'
                  : (whyItWaits(nextStep) ?? (dueSince && `Deferred until ${formatDay(dueSince)}`))
              }
              at={updatedAt}
            >
              {agents.has(id) && (
                <Badge tone="warning" icon={Hourglass}>
                  {agents.get(id)} is waiting
                </Badge>
              )}
              {toSettle > 0 && <Badge tone="accent">{toSettle} to settle</Badge>}
              <span className="text-accent shrink-0">
                {dueSince ? DUE_LABEL : NEXT_STEP_LABELS[nextStep]}
              </span>
            </ProblemRow>
          )}
        </BoundedList>
      )}
    </Section>
  );
}
