import { useMutation } from '@tanstack/react-query';
import { CirclePause } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTRPC } from '@/components/api/trpc';
import { latestReplyOf } from '@/components/problem/reviewers';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { listed } from '@/components/ui/format';
import { useOpenDialog } from '../open-dialog';
import type { Problem } from '../types';

interface PausedRoundsProps {
  problem: Problem;
  paused: NonNullable<Problem['pausedCycle']>;
}

export function PausedRounds({ problem, paused }: PausedRoundsProps): ReactNode {
  const { rounds, roundsDone, waitingFor } = paused;
  const trpc = useTRPC();
  const goOn = useMutation(trpc.rounds.continue.mutationOptions());
  const stop = useMutation(trpc.rounds.stopWaiting.mutationOptions());

  const target = { problemId: problem.id };
  const someoneIsMissing = waitingFor.length > 0;
  const failed = problem.failedReviews.map(({ reviewer }) => reviewer);

  const open = useOpenDialog();
  const withoutVerdict = problem.reviewers
    .filter(({ gaveNoVerdict }) => gaveNoVerdict)
    .flatMap(({ name }) => latestReplyOf(problem, name) ?? []);
  const [firstWithout] = withoutVerdict;

  const actions = (
    <>
      {firstWithout && (
        <Button onClick={() => open({ kind: 'reply', replyId: firstWithout.id })}>
          Open the reply
        </Button>
      )}
      <Button pending={goOn.isPending} onClick={() => goOn.mutate(target)}>
        {someoneIsMissing ? 'Continue without' : 'Continue'}
      </Button>
      <Button variant="ghost" pending={stop.isPending} onClick={() => stop.mutate(target)}>
        Stop waiting
      </Button>
    </>
  );

  return (
    <Callout
      tone="neutral"
      icon={CirclePause}
      title={`Automatic round ${roundsDone + 1} of ${rounds} is waiting for ${someoneIsMissing ? listed(waitingFor) : 'you'}`}
      actions={actions}
    >
      {failed.length > 0 && `${listed(failed)} failed, and can be retried under Reviews. `}
      {firstWithout &&
        `${listed(withoutVerdict.map(({ reviewer }) => reviewer))} replied with no verdict. Run it or paste again under Reviews, place its words, or continue without it. `}
      {someoneIsMissing && !paused.needsClick && 'It goes on by itself once every reply is in.'}
    </Callout>
  );
}
