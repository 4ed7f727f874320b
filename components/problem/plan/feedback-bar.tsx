import { useMutation } from '@tanstack/react-query';
import { CornerUpLeft } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useTRPC } from '@/components/api/trpc';
import { BriefBlock } from '@/components/ui/brief-block';
import { Button } from '@/components/ui/button';
import { CopyButton } from '@/components/ui/copy-button';
import { Dialog } from '@/components/ui/dialog';
import { toastSuccess } from '@/components/ui/toast';
import { AGENT_NAMES } from '@/machines/agent-names';
import type { PlanProps } from './types';
import { useWaitingAgents } from './use-waiting-agents';

/** The person's calls and comments, for the plan's author. It stays in view along a long plan. */
export function FeedbackBar({ problem, plan: { feedback, analysisId } }: PlanProps): ReactNode {
  const agent = useWaitingAgents().get(problem.id);
  const [reading, setReading] = useState(false);
  const giveBack = useMutation(
    useTRPC().challenges.returnFeedback.mutationOptions({
      onSuccess: (to) =>
        toastSuccess(
          `Returned to ${AGENT_NAMES[to.agent]}`,
          'Its revision will be the next round.',
        ),
    }),
  );

  if (!feedback) {
    return (
      <p className="text-faint text-sm">
        Select words to comment on them. Your comments, and the objections that you accept, become
        feedback for {agent ?? 'its author'}.
      </p>
    );
  }

  return (
    <div
      role="group"
      aria-label="Feedback"
      className="bg-raised shadow-overlay sticky bottom-3 z-20 flex items-center gap-2 rounded-lg border py-2 pr-2 pl-3.5 text-sm"
    >
      <p className="min-w-0 flex-1">
        <span className="font-medium">Your feedback</span>{' '}
        <span className="text-muted max-sm:hidden">
          holds your comments, rulings and accepted objections.
        </span>
      </p>
      <Button variant="ghost" onClick={() => setReading(true)}>
        Read it
      </Button>
      {agent ? (
        <Button
          variant="primary"
          icon={CornerUpLeft}
          pending={giveBack.isPending}
          onClick={() => giveBack.mutate({ problemId: problem.id, analysisId })}
        >
          Return to {agent}
        </Button>
      ) : (
        <CopyButton label="Copy feedback" text={feedback} />
      )}
      {reading && (
        <Dialog
          size="lg"
          title="Your feedback"
          description="For whoever wrote the plan. It leaves out what the plan has been revised for."
          onClose={() => setReading(false)}
        >
          <BriefBlock text={feedback} label="feedback" />
        </Dialog>
      )}
    </div>
  );
}
