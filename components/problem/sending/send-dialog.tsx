import { useState, type ReactNode } from 'react';
import { useTRPCClient } from '@/components/api/trpc';
import { EndingLayout } from '@/components/problem/decisions/approval/ending-layout';
import { RenderedBrief } from '@/components/problem/decisions/approval/rendered-brief';
import { Button } from '@/components/ui/button';
import { Checkbox } from '@/components/ui/checkbox';
import { Dialog } from '@/components/ui/dialog';
import { ErrorNotice } from '@/components/ui/error-notice';
import { plural } from '@/components/ui/format';
import { Skeleton } from '@/components/ui/skeleton';
import { SendButtons } from './send-buttons';
import { SentProblems, SinceApproval } from './sent-problems';
import { useConfirmFlow } from './use-confirm-flow';
import { useSender, type Way } from './use-sender';

interface SendDialogProps {
  problemIds: number[];
  onClose: () => void;
  /** What is still open on a single problem. */
  children?: ReactNode;
}

/** The last part of the ending, for what is approved already. */
export default function SendDialog({ problemIds, onClose, children }: SendDialogProps): ReactNode {
  const client = useTRPCClient();
  const flow = useConfirmFlow(() => client.sending.preview.query({ problemIds }), onClose);
  const { preview } = flow;
  const sender = useSender(problemIds, preview);

  const [confirmedDigest, setConfirmedDigest] = useState<string | null>(null);
  const hasArrived = preview?.problems.some(({ approvedElsewhere }) => approvedElsewhere);
  const count = new Set(problemIds).size;
  const only = count === 1 ? preview?.problems[0] : undefined;

  function send(way: Way): void {
    if (!preview || !flow.ready) return;
    const dispatch = sender.prepare(way);
    flow.confirm(way, () => dispatch(preview.digest));
  }

  return (
    <Dialog
      size="xl"
      title={count === 1 ? 'Send for implementation' : `Send ${plural(count, 'problem')} together`}
      description={
        only
          ? `#${only.id} ${only.title}${only.triedBefore ? ' · Sent before' : ''}`
          : 'The implementer gets what you approved, and nothing else.'
      }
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
          <Button className="max-sm:hidden" onClick={onClose}>
            Cancel
          </Button>
          {preview && (
            <SendButtons
              sender={sender}
              underWay={flow.action}
              disabled={hasArrived && confirmedDigest !== preview.digest}
              onSend={send}
            />
          )}
        </>
      }
    >
      <ErrorNotice error={flow.loadError} onRetry={flow.reload} />
      {!preview && !flow.loadError && <Skeleton lines={6} />}
      {preview && (
        <EndingLayout controls={sender.facts}>
          {sender.consent}
          {only ? <SinceApproval {...only} /> : <SentProblems problems={preview.problems} />}
          <RenderedBrief
            brief={preview.text}
            digest={preview.digest}
            exactOnly={!only || hasArrived}
          >
            {children}
          </RenderedBrief>
        </EndingLayout>
      )}
    </Dialog>
  );
}
