import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { useTRPC, useTRPCClient } from '@/components/api/trpc';
import { Button } from '@/components/ui/button';
import { Checkbox } from '@/components/ui/checkbox';
import { Dialog } from '@/components/ui/dialog';
import { ErrorNotice } from '@/components/ui/error-notice';
import { Skeleton } from '@/components/ui/skeleton';
import { toastSuccess } from '@/components/ui/toast';
import { RevertPlan } from './revert-plan';
import type { RevertPreview, Sending } from './types';
import { useConfirmFlow } from './use-confirm-flow';

const WORDING = {
  revert: {
    title: 'Revert this implementation',
    description: 'Only what it changed is put back. A copy is kept, so you can undo this.',
    confirm: 'Revert',
    done: 'Reverted',
  },
  undo: {
    title: 'Undo the revert',
    description: 'The files go back to how they were just before the revert.',
    confirm: 'Undo revert',
    done: 'The revert is undone',
  },
};

interface RevertDialogProps {
  sending: Sending;
  undo: boolean;
  /** A job that is being cancelled. There is nothing to preview until it has stopped. */
  afterJobId?: string;
  onClose: () => void;
}

export default function RevertDialog({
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

  async function load(): Promise<RevertPreview> {
    if (afterJobId) await client.jobs.wait.query({ jobId: afterJobId });
    return client.sending.previewRevert.query(target);
  }

  async function apply({ digest, needsConsent }: RevertPreview): Promise<void> {
    const job = await revert.mutateAsync({ ...target, digest, goOn: needsConsent });
    const { error } = await client.jobs.wait.query(job);
    if (error) throw Object.assign(new Error(error.cause), { fix: error.fix });
    toastSuccess(wording.done);
  }

  const flow = useConfirmFlow(load, onClose);
  const plan = flow.preview;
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
              disabled={plan.needsConsent && !consented}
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
      {plan && <RevertPlan plan={plan} sentWith={sending.sentWith} />}
      {plan?.needsConsent && (
        <Checkbox
          label="Go on, and leave conflicts and commits as they are"
          checked={consented}
          onChange={(checked) => setConsentedTo(checked ? plan.digest : null)}
        />
      )}
    </Dialog>
  );
}
