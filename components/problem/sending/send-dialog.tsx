import { useMutation } from '@tanstack/react-query';
import { Copy, Send } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useTRPC, useTRPCClient } from '@/components/api/trpc';
import { BriefBlock } from '@/components/ui/brief-block';
import { Button } from '@/components/ui/button';
import { Checkbox } from '@/components/ui/checkbox';
import { copyText } from '@/components/ui/copy-text';
import { Dialog } from '@/components/ui/dialog';
import { ErrorNotice } from '@/components/ui/error-notice';
import { plural } from '@/components/ui/format';
import { Skeleton } from '@/components/ui/skeleton';
import { toastSuccess } from '@/components/ui/toast';
import { NoCheckpoint } from './no-checkpoint';
import { ReviewTick } from './review-tick';
import { RunFacts, type AgentChoice } from './run-facts';
import { SentProblems } from './sent-problems';
import type { SendPreview } from './types';
import { useConfirmFlow } from './use-confirm-flow';

const INLINE = { meta: { inlineError: true } };

interface SendDialogProps {
  problemIds: number[];
  onClose: () => void;
}

export default function SendDialog({ problemIds, onClose }: SendDialogProps): ReactNode {
  const trpc = useTRPC();
  const client = useTRPCClient();
  const send = useMutation(trpc.sending.send.mutationOptions(INLINE));
  const copyBrief = useMutation(trpc.sending.copyBrief.mutationOptions(INLINE));

  const flow = useConfirmFlow(() => client.sending.preview.query({ problemIds }), onClose);
  const [choice, setChoice] = useState<AgentChoice>({});
  const [review, setReview] = useState(true);
  const [acceptNoRevert, setAcceptNoRevert] = useState(false);

  const [confirmedDigest, setConfirmedDigest] = useState<string | null>(null);
  const hasArrived = flow.preview?.problems.some(({ approvedElsewhere }) => approvedElsewhere);

  function copy(digest: string): void {
    const started = copyBrief.mutateAsync({ problemIds, digest, acceptNoRevert });
    const copying = copyText(started.then(({ text }) => text));

    flow.confirm('copy', async () => {
      const { copied } = await copying;
      if (copied) toastSuccess('Brief copied', 'Mark it as sent when the work is done.');
      else toastSuccess('Ready to send by hand', 'The browser did not copy it. Use “Copy again”.');
    });
  }

  function actions({ digest, implementers, protection, reviewers }: SendPreview): ReactNode {
    const agent = choice.agent ?? implementers[0]?.name;
    const request = {
      problemIds,
      digest,
      acceptNoRevert,
      agent,
      model: choice.model,
      review: review && reviewers.length > 0,
    };
    const isConfirmed = !hasArrived || confirmedDigest === digest;
    const mayStart = isConfirmed && (protection?.canCheckpoint !== false || acceptNoRevert);
    const stateOf = (action: string): { pending: boolean; disabled: boolean } => ({
      pending: flow.action === action,
      disabled: !mayStart || (flow.action !== null && flow.action !== action),
    });

    return (
      <>
        <Button
          variant={agent ? 'secondary' : 'primary'}
          icon={Copy}
          onClick={() => flow.ready && copy(digest)}
          {...stateOf('copy')}
        >
          Copy and send by hand
        </Button>
        {agent && (
          <Button
            variant="primary"
            icon={Send}
            onClick={() => flow.confirm('send', () => send.mutateAsync(request))}
            {...stateOf('send')}
          >
            Send to {agent}
          </Button>
        )}
      </>
    );
  }

  const { preview } = flow;
  const count = new Set(problemIds).size;

  return (
    <Dialog
      size="lg"
      title={count === 1 ? 'Send for implementation' : `Send ${plural(count, 'problem')} together`}
      description="The implementer gets the text below and nothing else."
      onClose={onClose}
      footer={
        <>
          <ErrorNotice error={preview && flow.refusal} className="mb-1 w-full" />
          {preview && hasArrived && (
            <Checkbox
              className="w-full"
              label="I have read this text, and confirm it"
              hint="An approval came by sync or import, so its brief was not shown here."
              checked={confirmedDigest === preview.digest}
              onChange={(checked) => setConfirmedDigest(checked ? preview.digest : null)}
            />
          )}
          <Button onClick={onClose}>Cancel</Button>
          {preview && actions(preview)}
        </>
      }
    >
      <ErrorNotice error={flow.loadError} onRetry={flow.reload} />
      {!preview && !flow.loadError && <Skeleton lines={6} />}
      {preview && (
        <>
          <SentProblems problems={preview.problems} />
          <NoCheckpoint preview={preview} accepted={acceptNoRevert} onAccept={setAcceptNoRevert} />
          <RunFacts preview={preview} choice={choice} onChoose={setChoice} />
          {preview.implementers.length > 0 && (
            <ReviewTick reviewers={preview.reviewers} checked={review} onChange={setReview} />
          )}
          <div className="space-y-1.5">
            <p className="flex items-baseline justify-between gap-3 text-sm font-medium">
              What will be sent
              <span className="text-faint font-mono text-xs font-normal" title={preview.digest}>
                SHA-256 {preview.digest.slice(0, 12)}
              </span>
            </p>
            <BriefBlock text={preview.text} label="text to send" />
          </div>
        </>
      )}
    </Dialog>
  );
}
