import { ClipboardPaste, RefreshCw } from 'lucide-react';
import { useRef, type ReactNode } from 'react';
import { useRequestedAction } from '@/components/problem/actions';
import { reviewerLabel } from '@/components/problem/board/participants';
import { useOpenDialog } from '@/components/problem/open-dialog';
import { PrimaryAction } from '@/components/problem/primary/primary-action';
import { belongsInMargin } from '@/components/problem/settle/headings';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { listed } from '@/components/ui/format';
import { reveal } from '@/components/ui/reveal';
import { Section } from '@/components/ui/section';
import { FeedbackBar } from './feedback-bar';
import { PassageRow } from './passage-row';
import { passagesOf } from './passages';
import { PlanNotices } from './plan-notices';
import type { PlanProps } from './types';

export function PlanSection({ problem, plan }: PlanProps): ReactNode {
  const section = useRef<HTMLElement>(null);
  const [first] = problem.cards;
  useRequestedAction(
    'settle',
    () => reveal(section.current, `[data-card="${first?.id}"]`),
    first !== undefined && belongsInMargin(first),
  );
  useRequestedAction('analyse', () => reveal(section.current, '[data-revise] button'));

  const reviewers = listed(plan.reviewedBy.map((name) => reviewerLabel(problem, name)));
  const facts = [plan.from, reviewers && `Reviewed by ${reviewers}`].filter(Boolean);

  return (
    <Section
      ref={section}
      title={plan.isDiff ? 'The diff' : 'The plan'}
      meta={
        <>
          Round {plan.round}
          {plan.isApproved && <Badge tone="success">This version is approved</Badge>}
        </>
      }
      description={facts.join(' · ')}
      actions={<Actions problem={problem} plan={plan} />}
    >
      <PlanNotices problem={problem} plan={plan} />
      <div className="divide-y border-y">
        {passagesOf(problem, plan).map((passage) => (
          <PassageRow key={passage.id} problem={problem} plan={plan} passage={passage} />
        ))}
      </div>
      <FeedbackBar problem={problem} plan={plan} />
    </Section>
  );
}

function Actions({ problem, plan: { isDiff } }: PlanProps): ReactNode {
  const open = useOpenDialog();
  if (problem.tags.includes('dispatched') || problem.state === 'superseded') return null;

  return (
    <>
      <Button
        size="sm"
        icon={isDiff ? RefreshCw : ClipboardPaste}
        onClick={() => open({ kind: 'revisePlan' })}
      >
        {isDiff ? 'Challenge it again' : 'Paste a revision'}
      </Button>
      <div data-revise>
        <PrimaryAction
          problem={problem}
          stage="analyse"
          size="sm"
          label={isDiff ? 'Ask the primary for a proposal' : 'Ask the primary to revise it'}
        />
      </div>
    </>
  );
}
