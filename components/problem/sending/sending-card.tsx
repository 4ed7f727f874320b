import { useMutation } from '@tanstack/react-query';
import { Redo2, Undo2 } from 'lucide-react';
import { lazy, useState, type ReactNode } from 'react';
import { useTRPC } from '@/components/api/trpc';
import { JobPanel } from '@/components/shell/jobs/job-panel';
import type { Problem } from '@/components/problem/types';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { Deferred } from '@/components/ui/deferred';
import { RelativeTime } from '@/components/ui/relative-time';
import { AwaitingPerson } from './awaiting-person';
import { FollowUps } from './follow-ups';
import { describeHead, outcomeLabel } from './labels';
import { Notices } from './notices';
import { SendingResults } from './sending-results';
import type { Sending } from './types';

const AddendumDialog = lazy(() => import('./addendum-dialog'));
const RevertDialog = lazy(() => import('./revert-dialog'));

interface SendingCardProps {
  problem: Problem;
  sending: Sending;
  isLatest: boolean;
  onSend: () => void;
}

export function SendingCard({ problem, sending, isLatest, onSend }: SendingCardProps): ReactNode {
  const { agent, job, working, outcome, can } = sending;
  const cancel = useMutation(useTRPC().jobs.cancel.mutationOptions());
  const [reverting, setReverting] = useState<{ undo: boolean; afterJobId?: string } | null>(null);
  const [amending, setAmending] = useState(false);

  const title = agent ? `Sent to ${agent}` : 'Sent by hand';
  const isFollowable =
    isLatest &&
    sending.fellShort &&
    sending.approvalId === problem.approval?.id &&
    problem.takes.includes('approval.amended');

  function cancelAndRevert(jobId: string): void {
    cancel.mutate({ jobId }, { onSuccess: () => setReverting({ undo: false, afterJobId: jobId }) });
  }

  function sendAmended(): void {
    setAmending(false);
    onSend();
  }

  const actions = (
    <>
      {job && working && sending.checkpointed && (
        <Button
          size="sm"
          icon={Undo2}
          pending={cancel.isPending}
          onClick={() => cancelAndRevert(job.id)}
        >
          Cancel and revert
        </Button>
      )}
      {can && (
        <Button
          size="sm"
          icon={can === 'revert' ? Undo2 : Redo2}
          onClick={() => setReverting({ undo: can === 'undoRevert' })}
        >
          {can === 'revert' ? 'Revert' : 'Undo revert'}
        </Button>
      )}
    </>
  );

  return (
    <Card
      role="group"
      aria-label={title}
      title={title}
      meta={<Meta {...sending} />}
      actions={actions}
    >
      {job && working && <JobPanel jobId={job.id} />}
      <Notices sending={sending} />
      {outcome === null && !working && <AwaitingPerson sending={sending} />}
      {isFollowable && (
        <FollowUps sending={sending} onContinue={() => setAmending(true)} onSend={onSend} />
      )}
      {outcome !== null && !working && <SendingResults problem={problem} sending={sending} />}
      <Deferred fallback={null}>
        {reverting && (
          <RevertDialog sending={sending} {...reverting} onClose={() => setReverting(null)} />
        )}
        {amending && (
          <AddendumDialog
            problemId={problem.id}
            sendingId={sending.id}
            onApproved={sendAmended}
            onClose={() => setAmending(false)}
          />
        )}
      </Deferred>
    </Card>
  );
}

function Meta(sending: Sending): ReactNode {
  const { label, tone } = outcomeLabel(sending);
  const head = describeHead(sending);

  return (
    <>
      <Badge tone={sending.reverted || sending.overtaken ? 'neutral' : tone}>{label}</Badge>
      {sending.overtaken && <Badge tone="warning">Overtaken</Badge>}
      {sending.reverted && <Badge tone="info">Reverted</Badge>}
      <RelativeTime at={sending.startedAt} />
      {head && <span className="wrap-anywhere">from {head}</span>}
      {sending.sentWith.length > 0 && <span>with #{sending.sentWith.join(', #')}</span>}
    </>
  );
}
