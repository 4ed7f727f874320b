import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { useTRPC, useTRPCClient } from '@/components/api/trpc';
import { DraftTextarea } from '@/components/shell/drafts/draft-fields';
import { useDraft, type Draft } from '@/components/shell/drafts/use-draft';
import { BriefBlock } from '@/components/ui/brief-block';
import { Button } from '@/components/ui/button';
import { Checkbox } from '@/components/ui/checkbox';
import { Dialog } from '@/components/ui/dialog';
import { ErrorNotice } from '@/components/ui/error-notice';
import { Skeleton } from '@/components/ui/skeleton';
import { useConfirmFlow } from './use-confirm-flow';

interface AddendumDialogProps {
  problemId: number;
  sendingId: number;
  onApproved: () => void;
  onClose: () => void;
}

/** Write an addendum, then read and approve the whole brief that it makes. */
export default function AddendumDialog(props: AddendumDialogProps): ReactNode {
  const { problemId, sendingId, onClose } = props;
  const addendum = useDraft(problemId, `addendum:${sendingId}`, 'Addendum');
  const [withFailure, setWithFailure] = useState(true);
  const [written, setWritten] = useState(false);

  if (written) {
    return (
      <Approval
        {...props}
        addendum={addendum}
        withFailure={withFailure}
        onBack={() => setWritten(false)}
      />
    );
  }

  return (
    <Dialog
      title="Continue with an addendum"
      description="It is added to the end of the approved brief. You read and approve the result before it is sent."
      onClose={onClose}
      footer={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button
            variant="primary"
            disabled={!addendum.text.trim()}
            onClick={() => setWritten(true)}
          >
            Read the new brief
          </Button>
        </>
      }
    >
      <DraftTextarea
        draft={addendum}
        autoFocus
        placeholder="What is left to do, or to do differently"
      />
      <Checkbox
        label="Include what went wrong"
        hint="The failure, the agent’s report and the output of failed checks."
        checked={withFailure}
        onChange={setWithFailure}
      />
    </Dialog>
  );
}

interface ApprovalProps extends AddendumDialogProps {
  addendum: Draft;
  withFailure: boolean;
  onBack: () => void;
}

function Approval(props: ApprovalProps): ReactNode {
  const { sendingId, addendum, withFailure, onApproved, onBack, onClose } = props;
  const client = useTRPCClient();
  const approve = useMutation(
    useTRPC().sending.approveAddendum.mutationOptions({ meta: { inlineError: true } }),
  );

  const input = { sendingId, addendum: addendum.text, withFailure };
  const flow = useConfirmFlow(
    () => client.sending.previewAddendum.query(input),
    () => {
      addendum.markSaved();
      onApproved();
    },
  );
  const { preview } = flow;

  return (
    <Dialog
      size="lg"
      title="Approve the new brief"
      description="This is the brief that you approved, unchanged, with the addendum at its end."
      onClose={onClose}
      footer={
        <>
          <ErrorNotice error={flow.refusal} className="mb-1 w-full" />
          <Button onClick={onBack}>Back</Button>
          {preview && (
            <Button
              variant="primary"
              pending={!flow.ready}
              onClick={() =>
                flow.confirm('approve', () =>
                  approve.mutateAsync({ ...input, digest: preview.digest }),
                )
              }
            >
              Approve
            </Button>
          )}
        </>
      }
    >
      <ErrorNotice error={flow.loadError} onRetry={flow.reload} />
      {!preview && !flow.loadError && <Skeleton lines={6} />}
      {preview && <BriefBlock text={preview.brief} label="new brief" />}
    </Dialog>
  );
}
