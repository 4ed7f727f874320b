import { ClipboardPaste, Play, RotateCcw, SlidersHorizontal } from 'lucide-react';
import type { ReactNode } from 'react';
import { useOpenDialog } from '@/components/problem/open-dialog';
import { useStartRun } from '@/components/problem/use-start-run';
import { Callout } from '@/components/ui/callout';
import { SplitButton } from '@/components/ui/split-button';
import type { ReviewerProps } from './reviewer-badge';

interface RunnerReviewProps extends ReviewerProps {
  onByHand: () => void;
}

/** A review by the reviewer's approved command, run alone. */
export function RunnerReview({ problem, reviewer, onByHand }: RunnerReviewProps): ReactNode {
  const { name, state, model } = reviewer;
  const open = useOpenDialog();
  const run = useStartRun(problem.id);

  const failure = problem.failedReviews.find((failed) => failed.reviewer === name);
  const busy = problem.activeJobs.some((job) => job.kind !== 'review' || job.reviewer === name);
  const label = state === 'replied' ? 'Run again' : 'Run review';

  return (
    <div className="space-y-3 px-4 py-3">
      {failure && (
        <Callout
          tone="danger"
          title={<span className="whitespace-pre-line">{failure.cause}</span>}
          fix={failure.fix}
        />
      )}
      <div className="flex flex-wrap items-center justify-between gap-2">
        <SplitButton
          data-ask
          icon={failure ? RotateCcw : Play}
          pending={run.isPending}
          disabled={busy}
          onClick={() => run.mutate({ reviewer: name })}
          menuLabel={`Other ways to ask ${name}`}
          items={[
            {
              label: 'Choose a model for this run',
              icon: SlidersHorizontal,
              onSelect: () => open({ kind: 'model', run: { reviewer: name } }),
            },
            { label: 'Copy and paste instead', icon: ClipboardPaste, onSelect: onByHand },
          ]}
        >
          {failure ? 'Retry' : label}
        </SplitButton>
        <span className="text-faint text-xs">
          Runs{' '}
          {reviewer.tool === 'command' || reviewer.tool === 'acp'
            ? 'its own command'
            : reviewer.tool}
          {model && ` with ${model}`}
        </span>
      </div>
    </div>
  );
}
