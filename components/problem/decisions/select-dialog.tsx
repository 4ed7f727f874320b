import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { useTRPC } from '@/components/api/trpc';
import { DraftTextarea } from '@/components/shell/drafts/draft-fields';
import { useDraft } from '@/components/shell/drafts/use-draft';
import type { Problem } from '@/components/problem/types';
import { Badge } from '@/components/ui/badge';
import { FormDialog } from '@/components/ui/form-dialog';
import { RadioCards } from '@/components/ui/radio-cards';
import { choicesOf } from './choices';

interface SelectDialogProps {
  problem: Problem;
  initialChoice?: string;
  onClose: () => void;
}

export function SelectDialog({ problem, initialChoice, onClose }: SelectDialogProps): ReactNode {
  const { decisions } = useTRPC();
  const inline = { meta: { inlineError: true } };
  const select = useMutation(decisions.select.mutationOptions(inline));
  const acceptAnalysis = useMutation(decisions.acceptAnalysis.mutationOptions(inline));
  const rationale = useDraft(problem.id, 'rationale', 'Why you selected it');

  const choices = choicesOf(problem);
  const [key, setKey] = useState(initialChoice ?? null);
  const chosen = choices.find((choice) => choice.key === key);
  const fromAnalysis = chosen !== undefined && 'analysisId' in chosen;

  async function save(): Promise<void> {
    if (!chosen) return;
    const why = { problemId: problem.id, rationale: rationale.text };

    if ('alternative' in chosen) {
      await select.mutateAsync({ ...why, alternativeId: chosen.alternative.id });
    } else {
      const { analysisId, option } = chosen;
      await acceptAnalysis.mutateAsync({ ...why, analysisId, option });
    }

    rationale.markSaved();
    // The decision, and the way to approve it, are at the top of the tab.
    window.scrollTo(0, 0);
  }

  return (
    <FormDialog
      title="Select an alternative"
      description={
        problem.state === 'approved'
          ? 'Selecting again sets your approval aside, until you approve the new brief.'
          : 'Nothing is sent until you also approve the brief.'
      }
      submitLabel="Select"
      submitDisabled={!chosen || (!fromAnalysis && !rationale.text.trim())}
      onSubmit={save}
      onClose={onClose}
    >
      {choices.length === 0 ? (
        <p className="text-sm">There is nothing to select yet. Add an alternative first.</p>
      ) : (
        <>
          <RadioCards
            label="Alternative"
            hideLabel
            value={key}
            onChange={setKey}
            options={choices.map(({ key, title, source, selected }) => ({
              value: key,
              label: title,
              description: source,
              meta: selected && <Badge tone="info">Selected now</Badge>,
            }))}
          />
          <DraftTextarea
            draft={rationale}
            label="Rationale"
            hint="It goes into the brief, and stays on record."
            optional={fromAnalysis}
            autoFocus={initialChoice !== undefined}
          />
        </>
      )}
    </FormDialog>
  );
}
