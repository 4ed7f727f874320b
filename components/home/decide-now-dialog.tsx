import { useMutation } from '@tanstack/react-query';
import { useRouter } from 'next/navigation';
import { useId, useState, type FormEvent, type ReactNode } from 'react';
import { useTRPC } from '@/components/api/trpc';
import { DraftInput, DraftTextarea } from '@/components/shell/drafts/draft-fields';
import { useDraft } from '@/components/shell/drafts/use-draft';
import { problemHref } from '@/components/shell/navigation';
import { Button } from '@/components/ui/button';
import { Checkbox } from '@/components/ui/checkbox';
import { Dialog } from '@/components/ui/dialog';
import { ErrorNotice } from '@/components/ui/error-notice';
import { toastSuccess } from '@/components/ui/toast';
import { BriefPreview, useBriefPreview } from './brief-preview';

interface DecideNowDialogProps {
  open: boolean;
  onOpenChange: (open: boolean) => void;
  /** Without it, the problem is created along with its decision. */
  problemId?: number;
  /** What the person should know first, shown above the form. No field then takes the focus and scrolls past it. */
  children?: ReactNode;
}

export function DecideNowDialog({
  open,
  onOpenChange,
  problemId,
  children,
}: DecideNowDialogProps): ReactNode {
  return (
    open && (
      <OpenDialog problemId={problemId ?? null} onClose={() => onOpenChange(false)}>
        {children}
      </OpenDialog>
    )
  );
}

interface OpenDialogProps {
  problemId: number | null;
  onClose: () => void;
  children: ReactNode;
}

function OpenDialog({ problemId, onClose, children }: OpenDialogProps): ReactNode {
  const router = useRouter();
  const trpc = useTRPC();
  const formId = useId();
  const problem = useDraft(problemId, 'decide-now:problem', 'Decide now: problem');
  const decision = useDraft(problemId, 'decide-now:decision', 'Decide now: decision');
  const details = useDraft(problemId, 'decide-now:details', 'Decide now: details');
  const why = useDraft(problemId, 'decide-now:why', 'Decide now: why');
  const [nothingToBuild, setNothingToBuild] = useState(false);

  const required = problemId === null ? [problem, decision, why] : [decision, why];
  const input = {
    problem: problemId === null ? { title: problem.text } : { problemId },
    decision: { title: decision.text, description: details.text },
    rationale: why.text,
  };

  const decide = useMutation(
    trpc.decisions.decideNow.mutationOptions({
      meta: { inlineError: true },
      onSuccess(decided) {
        for (const draft of [problem, decision, details, why]) draft.discard();
        onClose();
        toastSuccess(`#${decided.problemId} is decided and approved`);
        router.push(problemHref(decided.problemId, 'decisions'));
      },
    }),
  );
  const preview = useBriefPreview(required.every(({ text }) => text.trim()) ? input : null);

  function submit(event: FormEvent): void {
    event.preventDefault();
    event.stopPropagation();
    if (preview.digest) decide.mutate({ ...input, digest: preview.digest, nothingToBuild });
  }

  return (
    <Dialog
      size="xl"
      title="Decide now"
      description="For a decision that you have already made. It is recorded and approved in one step, with no agent."
      onClose={onClose}
      footer={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button
            type="submit"
            form={formId}
            variant="primary"
            disabled={!preview.digest}
            pending={decide.isPending}
          >
            Approve decision
          </Button>
        </>
      }
    >
      {children}
      <div className="grid grid-cols-1 gap-x-6 gap-y-4 md:grid-cols-2">
        <form id={formId} onSubmit={submit} className="space-y-1">
          {problemId === null && (
            <DraftInput
              autoFocus
              draft={problem}
              label="Problem"
              placeholder="What had to be decided?"
            />
          )}
          <DraftInput
            autoFocus={problemId !== null && !children}
            draft={decision}
            label="Decision"
            placeholder="In one line"
          />
          <DraftTextarea draft={why} label="Why" minRows={2} maxRows={8} />
          <DraftTextarea optional draft={details} label="Details" minRows={2} maxRows={8} />
          <Checkbox
            label="Nothing to build"
            hint="The decision stands, and you will not be asked to send it."
            checked={nothingToBuild}
            onChange={setNothingToBuild}
          />
        </form>
        <BriefPreview {...preview} />
      </div>
      <ErrorNotice error={decide.error} />
    </Dialog>
  );
}
