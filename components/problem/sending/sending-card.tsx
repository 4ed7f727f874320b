import { lazy, useState, type ReactNode } from 'react';
import { ConfirmDialog } from '@/components/api/confirm-dialog';
import { useRequestedAction } from '@/components/problem/actions';
import { JobPanel } from '@/components/shell/jobs/job-panel';
import { Badge } from '@/components/ui/badge';
import { Card } from '@/components/ui/card';
import { Deferred } from '@/components/ui/deferred';
import { RelativeTime } from '@/components/ui/relative-time';
import { AwaitingPerson } from './awaiting-person';
import { FollowUps } from './follow-ups';
import { describeHead, outcomeLabel } from './labels';
import { Notices } from './notices';
import { SendingActions } from './sending-actions';
import { SendingResults } from './sending-results';
import type { Sending, SendingDialog, SendingProps } from './types';
import { Verdicts } from './verdicts';

const ApplyDialog = lazy(() => import('./apply-dialog'));
const DiffDialog = lazy(() => import('./diff-dialog'));
const FixDialog = lazy(() => import('./fix-dialog'));
const RevertDialog = lazy(() => import('./revert-dialog'));

interface SendingCardProps extends SendingProps {
  onSend: () => void;
}

export function SendingCard({ problem, sending, onSend }: SendingCardProps): ReactNode {
  const { id: sendingId, agent, job, working, outcome, isCurrent } = sending;
  const [dialog, open] = useState<SendingDialog | null>(null);
  const onClose = (): void => open(null);

  const hasEnded = outcome !== null && !working;
  const awaitsVerdict =
    (isCurrent || sending.isLatestWork) && hasEnded && sending.approvalId !== null;

  function send(): void {
    onClose();
    onSend();
  }

  const title = agent ? `Sent to ${agent}` : 'Sent by hand';
  const canSend = problem.takes.includes('sending.started');
  const subject = { problem, sending };
  const verdicts = { ...subject, onFix: () => open({ kind: 'fix' }) };

  return (
    <Card
      role="group"
      aria-label={title}
      title={title}
      meta={<Meta {...sending} />}
      actions={<SendingActions sending={sending} open={open} />}
    >
      {isCurrent && hasEnded && <RequestedDialogs sending={sending} open={open} />}
      {job && working && <JobPanel jobId={job.id} />}
      <Notices sending={sending} />
      {outcome === null && !working && <AwaitingPerson sending={sending} />}
      {hasEnded && (
        <SendingResults {...subject} onOpenDiff={(path) => open({ kind: 'diff', path })} />
      )}
      {awaitsVerdict && canSend && (
        <div role="group" aria-label="Follow up" className="flex flex-wrap gap-2 border-t pt-3">
          <Verdicts {...verdicts} />
          {isCurrent && sending.fellShort && <FollowUps sending={sending} onSend={onSend} />}
        </div>
      )}
      <Deferred>
        {dialog?.kind === 'revert' && (
          <RevertDialog problemId={problem.id} sending={sending} {...dialog} onClose={onClose} />
        )}
        {dialog?.kind === 'apply' && (
          <ApplyDialog sendingId={sendingId} onSend={canSend ? send : null} onClose={onClose} />
        )}
        {dialog?.kind === 'fix' && <FixDialog {...subject} onApproved={onSend} onClose={onClose} />}
        {dialog?.kind === 'diff' && (
          <DiffDialog
            {...subject}
            path={dialog.path}
            verdicts={awaitsVerdict && <Verdicts {...verdicts} onAccepted={onClose} />}
            onClose={onClose}
          />
        )}
      </Deferred>
      <ConfirmDialog
        open={dialog?.kind === 'discard'}
        title="Discard this result?"
        description="It can then no longer be applied. Its diff stays in the record."
        submitLabel="Discard"
        destructive
        onSubmit={(api) => api.sending.discard.mutate({ sendingId })}
        onClose={onClose}
      />
    </Card>
  );
}

/** Opens what the address asks for. */
function RequestedDialogs({
  sending,
  open,
}: {
  sending: Sending;
  open: (dialog: SendingDialog) => void;
}): null {
  useRequestedAction('diff', () => sending.changes?.files.length && open({ kind: 'diff' }));
  useRequestedAction('fix', () => open({ kind: 'fix' }));
  useRequestedAction('apply', () => sending.can === 'apply' && open({ kind: 'apply' }));
  return null;
}

function Meta(sending: Sending): ReactNode {
  const { label, tone } = outcomeLabel(sending);
  const head = describeHead(sending);

  return (
    <>
      <Badge tone={sending.reverted || sending.overtaken ? 'neutral' : tone}>{label}</Badge>
      {sending.overtaken && <Badge tone="warning">Overtaken</Badge>}
      {sending.reverted && <Badge tone="info">Reverted</Badge>}
      {sending.discarded && (
        <Badge>{sending.carriedOver ? 'Carried into the next run' : 'Discarded'}</Badge>
      )}
      <RelativeTime at={sending.startedAt} />
      {head && <span className="wrap-anywhere">from {head}</span>}
      {sending.sentWith.length > 0 && <span>with #{sending.sentWith.join(', #')}</span>}
    </>
  );
}
