import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { useTRPC, useTRPCClient } from '@/components/api/trpc';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { Checkbox } from '@/components/ui/checkbox';
import { Dialog } from '@/components/ui/dialog';
import { ErrorNotice } from '@/components/ui/error-notice';
import { Skeleton } from '@/components/ui/skeleton';
import { toastSuccess } from '@/components/ui/toast';
import { MergeSteps } from './merge-steps';
import { untilDone } from './until-done';
import { useConfirmFlow } from './use-confirm-flow';

interface ApplyDialogProps {
  sendingId: number;
  /** Null when the brief can no longer be sent. */
  onSend: (() => void) | null;
  onClose: () => void;
}

/** A result that was kept: what applying it would do, and the other ways on from a conflict. */
export default function ApplyDialog({ sendingId, onSend, onClose }: ApplyDialogProps): ReactNode {
  const trpc = useTRPC();
  const client = useTRPCClient();
  const apply = useMutation(
    trpc.sending.applyResult.mutationOptions({ meta: { inlineError: true } }),
  );
  const branch = useMutation(trpc.sending.branch.mutationOptions({ meta: { inlineError: true } }));

  const flow = useConfirmFlow(() => client.sending.previewApply.query({ sendingId }), onClose);
  const plan = flow.preview;
  const [consentedTo, setConsentedTo] = useState<string | null>(null);
  const consented = plan?.digest === consentedTo;

  async function applyPlan(digest: string): Promise<void> {
    await untilDone(client, await apply.mutateAsync({ sendingId, digest, goOn: consented }));
    toastSuccess('The work is in your files');
  }

  const footer = (
    <>
      <ErrorNotice error={flow.refusal ?? branch.error} className="mb-1 w-full" />
      {onSend && <Button onClick={onSend}>Build it again from my files</Button>}
      <Button
        pending={branch.isPending}
        disabled={branch.isSuccess}
        onClick={() => branch.mutate({ sendingId })}
      >
        Save as a local branch
      </Button>
      {plan && (
        <Button
          variant="primary"
          pending={!flow.ready}
          disabled={plan.needsConsent && !consented}
          onClick={() => flow.confirm('apply', () => applyPlan(plan.digest))}
        >
          Apply
        </Button>
      )}
    </>
  );

  return (
    <Dialog
      size="lg"
      title="Apply the work"
      description="It has not been applied yet."
      footer={footer}
      onClose={onClose}
    >
      {branch.data && (
        <Callout tone="success" role="status" title={`It is on the branch ${branch.data.branch}`}>
          Merge it with git. Then apply it here, leaving the files that you have settled as they
          are.
          {branch.data.holdsOwnWork &&
            ' It rests on work of yours that was not committed, which the branch’s first commit holds.'}
        </Callout>
      )}
      {!flow.refusal && <ErrorNotice error={flow.loadError} onRetry={flow.reload} />}
      {!plan && !flow.loadError && <Skeleton />}
      {plan?.leftBranch && (
        <Callout
          tone="warning"
          title={`It was built on ${plan.leftBranch}, and you have left that branch`}
        />
      )}
      {plan && <MergeSteps steps={plan.steps} theirSide="The agent’s" />}
      {plan?.needsConsent && (
        <Checkbox
          label="Apply it here, and leave any file that conflicts as I have it"
          checked={consented}
          onChange={(checked) => setConsentedTo(checked ? plan.digest : null)}
        />
      )}
    </Dialog>
  );
}
