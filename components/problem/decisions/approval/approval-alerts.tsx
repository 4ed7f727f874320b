import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { ErrorNotice } from '@/components/ui/error-notice';
import { describeFailure } from '@/components/ui/failure';
import { FixText } from '@/components/ui/fix-text';
import { earlierApprovalIn } from './approval-machine';
import type { Approval } from './use-approval';

export function Alerts({ approval: { state, send } }: { approval: Approval }): ReactNode {
  const { shown, read, error } = state.context;
  const look = { role: 'alert', tone: 'warning', className: 'mb-1 w-full' } as const;

  if (state.matches('notSent')) {
    const { message, fix } = describeFailure(error);
    return (
      <Callout {...look} title="Your approval stands, but nothing was sent">
        <p>
          {message} {fix && <FixText text={fix} />}
        </p>
      </Callout>
    );
  }

  if (state.matches('changed')) {
    const wasApprovedMeanwhile = earlierApprovalIn(shown) !== earlierApprovalIn(read);
    return (
      <Callout
        {...look}
        title={
          wasApprovedMeanwhile
            ? 'It was approved elsewhere while you were reading'
            : 'The brief changed while you were reading it'
        }
        actions={<Button onClick={() => send({ type: 'changeRead' })}>I have read it</Button>}
      >
        {wasApprovedMeanwhile
          ? 'Check the note and the ticks: approving here takes the place of that approval.'
          : 'Nothing has been approved. The new brief is above.'}
      </Callout>
    );
  }

  if (state.hasTag('approved')) return null;
  const retry = state.can({ type: 'retry' }) ? () => send({ type: 'retry' }) : undefined;
  return <ErrorNotice error={error} onRetry={retry} className={look.className} />;
}
