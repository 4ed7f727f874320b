import type { ReactNode } from 'react';
import { Callout } from '@/components/ui/callout';
import type { RevertPreview } from './types';

export function RevertCautions({
  plan,
  sentWith,
}: {
  plan: RevertPreview;
  sentWith: number[];
}): ReactNode {
  const laterProblems = [...new Set(plan.revertFirst.map(({ problemId }) => `#${problemId}`))];

  return (
    <>
      {plan.named && (
        <Callout tone="warning" title="It was made in your own files">
          Your edits from that time cannot be told from the agent’s. A ticked file loses both.{' '}
          {plan.named.length > 0
            ? 'Those that the agent’s tools named are ticked.'
            : 'Tick the files to take back.'}
        </Callout>
      )}
      {sentWith.length > 0 && (
        <Callout title={`This also applies to #${sentWith.join(', #')}`}>
          They were implemented in the same run.
        </Callout>
      )}
      {laterProblems.length > 0 && (
        <Callout tone="warning" title="A later implementation changed the same files">
          Revert the newest first: {laterProblems.join(', then ')}.
        </Callout>
      )}
      {plan.missing.length > 0 && (
        <Callout tone="warning" title="Some of the work is no longer where it was put">
          If you moved or stashed it, a revert does not reach it. Go on only if you took it out.
        </Callout>
      )}
      {plan.headMoved && (
        <Callout tone="warning" title="The commit or the branch has changed">
          Only files are put back. Commits stay, and are yours to undo with git.
        </Callout>
      )}
    </>
  );
}
