import { useMutation } from '@tanstack/react-query';
import { useMachine } from '@xstate/react';
import { useEffect, useEffectEvent, useState, type ReactNode } from 'react';
import { useTRPC, useTRPCClient } from '@/components/api/trpc';
import { DraftTextarea } from '@/components/shell/drafts/draft-fields';
import { useDraft } from '@/components/shell/drafts/use-draft';
import type { ProblemDialogProps } from '@/components/problem/types';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { Checkbox } from '@/components/ui/checkbox';
import { Dialog } from '@/components/ui/dialog';
import { Disclosure } from '@/components/ui/disclosure';
import { ErrorNotice } from '@/components/ui/error-notice';
import { Skeleton } from '@/components/ui/skeleton';
import { approvalMachine, type ApprovalServices } from './approval-machine';
import { BriefChanges } from './brief-changes';
import { BriefText } from './brief-text';
import { LooseEnds } from './loose-ends';

export function ApprovalDialog({ problem, onClose }: ProblemDialogProps): ReactNode {
  const note = useDraft(problem.id, 'approval-note', 'Note on approving');
  const [nothingToBuild, setNothingToBuild] = useState(false);
  const services = useApprovalServices(problem.id);
  const [state, send] = useMachine(approvalMachine, { input: { services, note: note.text } });
  const { shown, read, error } = state.context;

  useEffect(() => send({ type: 'noteTyped', note: note.text }), [send, note.text]);
  useEffect(() => send({ type: 'ledgerChanged' }), [send, problem]);

  const approved = state.matches('approved');
  const finish = useEffectEvent(() => {
    note.markSaved();
    onClose();
  });
  useEffect(() => {
    if (approved) finish();
  }, [approved]);

  const retry = state.can({ type: 'retry' }) ? () => send({ type: 'retry' }) : undefined;
  const footer = (
    <>
      <ErrorNotice error={error} onRetry={retry} className="mb-1 w-full" />
      {state.matches('changed') && (
        <Callout
          role="alert"
          tone="warning"
          title="The brief changed while you were reading it"
          className="mb-1 w-full"
          actions={<Button onClick={() => send({ type: 'changeRead' })}>I have read it</Button>}
        >
          Nothing has been approved. The new brief is above.
        </Callout>
      )}
      <Checkbox
        className="mr-auto"
        label="Nothing to build"
        checked={nothingToBuild}
        onChange={setNothingToBuild}
      />
      <Button onClick={onClose}>Cancel</Button>
      <Button
        variant="primary"
        disabled={state.matches('changed') || state.matches('failed')}
        pending={state.hasTag('busy')}
        onClick={() => send({ type: 'approve', nothingToBuild })}
      >
        Approve
      </Button>
    </>
  );

  return (
    <Dialog
      size="lg"
      title="Approve the brief"
      description="The implementer gets exactly this brief. Approving does not send it."
      footer={footer}
      onClose={onClose}
    >
      {!shown && !error && <Skeleton lines={6} />}
      {shown && (
        <>
          <p className="font-medium">{shown.preview.title}</p>
          {read !== null && read !== shown.bare && (
            <Disclosure title="What changed" defaultOpen>
              <BriefChanges before={read} after={shown.bare} />
            </Disclosure>
          )}
          <LooseEnds problem={problem} preview={shown.preview} />
          <DraftTextarea
            draft={note}
            label="Note"
            hint="It becomes part of the brief below."
            optional
            minRows={1}
            readOnly={state.matches('approving')}
          />
          <BriefText {...shown.preview} />
        </>
      )}
    </Dialog>
  );
}

function useApprovalServices(problemId: number): ApprovalServices {
  const client = useTRPCClient();
  const { mutateAsync } = useMutation(
    useTRPC().decisions.approve.mutationOptions({ meta: { inlineError: true } }),
  );

  return {
    preview: (note) => client.decisions.previewApproval.query({ problemId, note }),
    approve: (approving) => mutateAsync({ problemId, ...approving }),
  };
}
