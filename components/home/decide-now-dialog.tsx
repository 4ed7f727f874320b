import { useRouter } from 'next/navigation';
import type { ReactNode } from 'react';
import { FormDialog } from '@/components/api/form-dialog';
import type { RouterInputs } from '@/components/api/trpc';
import { useSeen } from '@/components/api/use-seen';
import { DraftInput, DraftTextarea } from '@/components/shell/drafts/draft-fields';
import { useDraft } from '@/components/shell/drafts/use-draft';
import { problemHref } from '@/components/shell/navigation';
import { Checkbox } from '@/components/ui/checkbox';
import { toastSuccess } from '@/components/ui/toast';
import { BriefPreview, useBriefPreview } from './brief-preview';

interface DecideNowDialogProps {
  onClose: () => void;
  /** Without it, the problem is created along with its decision. */
  existing?: {
    id: number;
    decision: RouterInputs['decisions']['decideNow']['seen'];
    supersede: string[];
    /** Its warnings have loaded, and no change to its brief waits to be read. */
    isWarned: boolean;
    /** There may be many, so no field takes the focus and scrolls past them. */
    hasHistory: boolean;
  };
  /** What the person should know first, shown above the form. */
  children?: ReactNode;
}

export default function DecideNowDialog(props: DecideNowDialogProps): ReactNode {
  const { existing, onClose, children } = props;
  const problemId = existing?.id ?? null;
  const asSeen = useSeen(existing?.decision);
  const router = useRouter();
  const problem = useDraft(problemId, 'decide-now:problem', 'Decide now: problem');
  const decision = useDraft(problemId, 'decide-now:decision', 'Decide now: decision');
  const details = useDraft(problemId, 'decide-now:details', 'Decide now: details');
  const why = useDraft(problemId, 'decide-now:why', 'Decide now: why');
  const tick = useDraft(problemId, 'decide-now:nothing-to-build', 'Decide now: nothing to build');
  const nothingToBuild = tick.text !== '';

  const required = problemId === null ? [problem, decision, why] : [decision, why];
  const input = {
    problem: problemId === null ? { title: problem.text } : { problemId },
    decision: { title: decision.text, description: details.text },
    rationale: why.text,
  };
  const preview = useBriefPreview(required.every(({ text }) => text.trim()) ? input : null);
  const approval = {
    ...input,
    digest: preview.digest ?? '',
    nothingToBuild,
    supersede: existing?.supersede,
  };

  function show(decided: { problemId: number }): void {
    toastSuccess(`#${decided.problemId} is decided and approved`);
    router.push(problemHref(decided.problemId, 'decisions'));
  }

  return (
    <FormDialog
      size="xl"
      title="Decide now"
      description="For a decision that you have already made. It is recorded and approved in one step, with no agent."
      onClose={onClose}
      submitLabel="Approve decision"
      submitDisabled={!preview.digest || existing?.isWarned === false}
      drafts={[problem, decision, details, why, tick]}
      onSubmit={(api) => asSeen((seen) => api.decisions.decideNow.mutate({ ...approval, seen }))}
      leadsAway
      onSaved={show}
    >
      {children}
      <div className="grid grid-cols-1 gap-x-6 gap-y-4 md:grid-cols-2">
        <div className="space-y-1">
          {problemId === null && (
            <DraftInput
              autoFocus
              draft={problem}
              label="Problem"
              placeholder="What had to be decided?"
            />
          )}
          <DraftInput
            autoFocus={existing?.hasHistory === false}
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
            onChange={(isTicked) => tick.setText(isTicked ? 'Ticked' : '')}
          />
        </div>
        <BriefPreview {...preview} />
      </div>
    </FormDialog>
  );
}
