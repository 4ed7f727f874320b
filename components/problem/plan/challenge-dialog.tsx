import { useRouter } from 'next/navigation';
import { useState, type ReactNode } from 'react';
import { FormDialog } from '@/components/api/form-dialog';
import type { LedgerClient, RouterOutputs } from '@/components/api/trpc';
import { panelOf } from '@/components/problem/reviewers';
import type { Problem } from '@/components/problem/types';
import { DraftInput } from '@/components/shell/drafts/draft-fields';
import { useDraft } from '@/components/shell/drafts/use-draft';
import { problemHref } from '@/components/shell/navigation';
import { AddReviewerDialog } from '@/components/shell/setup/add-reviewer-dialog';
import { FocusField } from '@/components/shell/setup/focus-field';
import { useSetup } from '@/components/shell/setup/preferences';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { listed } from '@/components/ui/format';
import { RadioCards } from '@/components/ui/radio-cards';
import { toastError, toastSuccess } from '@/components/ui/toast';
import { PlanField } from './plan-field';

type Started = RouterOutputs['challenges']['start'];

const SUBJECTS = [
  { value: 'plan', label: 'A plan' },
  { value: 'diff', label: 'The uncommitted diff' },
] as const;

interface ChallengeDialogProps {
  /** The problem of which it is the next round. */
  problem?: Problem;
  onClose: () => void;
}

export default function ChallengeDialog({ problem, onClose }: ChallengeDialogProps): ReactNode {
  const router = useRouter();
  const problemId = problem?.id ?? null;
  const present = problem?.analysis?.plan;
  const presentRef = present?.isDiff ? present.from.replace(/^git diff ?/, '') : '';

  const [subject, setSubject] = useState(present?.isDiff ? 'diff' : 'plan');
  const plan = useDraft(
    problemId,
    'challenge:plan',
    problem ? 'Revised plan' : 'Plan to challenge',
  );
  const ref = useDraft(problemId, 'challenge:ref', 'Start of the diff to challenge', presentRef);
  const focus = useDraft(problemId, 'challenge:focus', 'Focus of a challenge');
  const isDiff = subject === 'diff';

  const configured = useSetup().data?.reviewers;
  const reviewers = problem ? panelOf(problem) : (configured ?? []);
  const runners = reviewers.filter(({ runner }) => runner === 'approved');
  const byHand = reviewers.filter(({ runner }) => runner !== 'approved');
  const names = (some: { label: string }[]): string => listed(some.map(({ label }) => label));

  function start({ challenges }: LedgerClient): Promise<Started> {
    return challenges.start.mutate({
      what: isDiff ? { diff: { ref: ref.text.trim() || undefined } } : { plan: plan.text },
      problem: problem?.id,
      focus: focus.text.trim() ? [{ focus: focus.text }] : [],
    });
  }

  function show(started: Started): void {
    if (started.isUnchanged)
      toastSuccess('It has not changed', 'The reviews that it has still stand.');
    for (const { cause, fix } of started.notStarted) toastError({ message: cause, fix });
    if (!problem) router.push(problemHref(started.problemId));
  }

  return (
    <FormDialog
      size="lg"
      title={problem ? 'Challenge the next version' : 'Challenge a plan'}
      description={
        problem
          ? 'It becomes the next round, and each reviewer says whether it now agrees.'
          : 'The reviewers test it side by side. Nothing is decided or built.'
      }
      submitLabel="Challenge it"
      drafts={[isDiff ? ref : plan, focus]}
      onSubmit={start}
      leadsAway={!problem}
      onSaved={show}
      onClose={onClose}
    >
      {!problem && (
        <RadioCards
          hideLabel
          label="What to challenge"
          options={SUBJECTS}
          value={subject}
          onChange={setSubject}
          className="sm:grid-cols-2"
        />
      )}
      {isDiff ? (
        <DraftInput
          optional
          draft={ref}
          label="Since"
          hint="Name a branch or a commit to include the commits since it. Secret and generated files are left out."
        />
      ) : (
        <PlanField draft={plan} present={problem?.analysis?.solution.description} />
      )}
      {runners.length > 0 && (
        <FocusField
          draft={focus}
          label="Focus for this run"
          hint={`${names(runners)} will run, and look above all at this`}
        />
      )}
      {byHand.length > 0 && (
        <p className="text-muted text-sm">Next, you get the text to copy for {names(byHand)}.</p>
      )}
      {configured?.length === 0 && <NoReviewers />}
    </FormDialog>
  );
}

function NoReviewers(): ReactNode {
  const [adding, setAdding] = useState(false);

  return (
    <>
      <Callout
        tone="neutral"
        title="No reviewers yet"
        actions={<Button onClick={() => setAdding(true)}>Add reviewer</Button>}
      >
        Any chat window can be one.
      </Callout>
      {adding && <AddReviewerDialog scope="project" onClose={() => setAdding(false)} />}
    </>
  );
}
