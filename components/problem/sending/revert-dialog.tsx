import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { useTRPC, useTRPCClient } from '@/components/api/trpc';
import { Button } from '@/components/ui/button';
import { Checkbox } from '@/components/ui/checkbox';
import { Dialog } from '@/components/ui/dialog';
import { ErrorNotice } from '@/components/ui/error-notice';
import { Skeleton } from '@/components/ui/skeleton';
import { toastSuccess } from '@/components/ui/toast';
import { MergeSteps } from './merge-steps';
import { RevertCautions } from './revert-cautions';
import type { RevertPreview, Sending } from './types';
import { untilDone } from './until-done';
import { useConfirmFlow } from './use-confirm-flow';

const WORDING = {
  revert: {
    title: 'Revert this implementation',
    description: 'Its lines are taken back out, and your later edits stay. You can undo this.',
    confirm: 'Revert',
    done: 'Reverted',
  },
  undo: {
    title: 'Undo the revert',
    description: 'Its lines are put back in, and your later edits stay.',
    confirm: 'Undo revert',
    done: 'The revert is undone',
  },
};

interface RevertDialogProps {
  problemId: number;
  sending: Sending;
  undo: boolean;
  /** A job that is being cancelled. There is nothing to preview until it has stopped. */
  afterJobId?: string;
  onClose: () => void;
}

export default function RevertDialog({
  problemId,
  sending,
  undo,
  afterJobId,
  onClose,
}: RevertDialogProps): ReactNode {
  const client = useTRPCClient();
  const revert = useMutation(
    useTRPC().sending.revert.mutationOptions({ meta: { inlineError: true } }),
  );
  const target = { sendingId: sending.id, undo };
  const wording = WORDING[undo ? 'undo' : 'revert'];

  // Consent is to one plan, and does not carry over to a changed one.
  const [consentedTo, setConsentedTo] = useState<string | null>(null);

  const [ticks, setTicks] = useState<{ digest: string; paths: string[] } | null>(null);
  const [restIsMine, setRestIsMine] = useState(false);
  const tickedIn = ({ digest, named }: RevertPreview): string[] | undefined =>
    ticks?.digest === digest ? ticks.paths : (named ?? undefined);

  async function load(): Promise<RevertPreview> {
    if (afterJobId) await client.jobs.wait.query({ jobId: afterJobId });
    return client.sending.previewRevert.query(target);
  }

  async function apply(plan: RevertPreview): Promise<void> {
    const { digest, needsConsent: goOn } = plan;
    await untilDone(
      client,
      await revert.mutateAsync({ ...target, digest, goOn, paths: tickedIn(plan), restIsMine }),
    );

    const all = await client.sending.list.query({ problemId });
    const now = all.find(({ id }) => id === sending.id);
    if (now?.reverted !== undo && !now?.partlyReverted) toastSuccess(wording.done);
  }

  const flow = useConfirmFlow(load, onClose);
  const plan = flow.preview;
  const ticked = plan ? tickedIn(plan) : undefined;
  const consented = plan?.digest === consentedTo;

  return (
    <Dialog
      title={wording.title}
      description={wording.description}
      onClose={onClose}
      footer={
        <>
          <ErrorNotice error={flow.refusal} className="mb-1 w-full" />
          <Button onClick={onClose}>Keep the files as they are</Button>
          {plan && plan.steps.length > 0 && (
            <Button
              variant="primary"
              pending={!flow.ready}
              disabled={
                (plan.needsConsent && !consented) ||
                (ticked?.length === 0 && plan.files.length > 0 && !restIsMine)
              }
              onClick={() => flow.confirm('apply', () => apply(plan))}
            >
              {wording.confirm}
            </Button>
          )}
        </>
      }
    >
      {!flow.refusal && <ErrorNotice error={flow.loadError} onRetry={flow.reload} />}
      {!plan && !flow.loadError && <Skeleton />}
      {plan && (
        <>
          <RevertCautions plan={plan} sentWith={sending.sentWith} />
          {ticked && ticked.length < plan.files.length && (
            <Button size="sm" onClick={() => setTicks({ digest: plan.digest, paths: plan.files })}>
              Tick all
            </Button>
          )}
          <MergeSteps
            steps={plan.steps}
            theirSide={undo ? 'The agent’s' : 'Before the agent’s work'}
            ticks={
              ticked && {
                offered: plan.files,
                ticked,
                onChange: (paths) => setTicks({ digest: plan.digest, paths }),
              }
            }
          />
        </>
      )}
      {plan && ticked && ticked.length < plan.files.length && (
        <Checkbox
          label="The changes that are not ticked are mine"
          hint="Otherwise the work counts as reverted only in part."
          checked={restIsMine}
          onChange={setRestIsMine}
        />
      )}
      {plan?.needsConsent && (
        <Checkbox
          label="Go on, and leave all that it cannot take as it is"
          checked={consented}
          onChange={(checked) => setConsentedTo(checked ? plan.digest : null)}
        />
      )}
    </Dialog>
  );
}
