import { useId, useState, type FormEvent, type ReactNode } from 'react';
import { DraftInput } from '@/components/shell/drafts/draft-fields';
import { useDraft } from '@/components/shell/drafts/use-draft';
import { Button } from '@/components/ui/button';
import { Checkbox } from '@/components/ui/checkbox';
import { Dialog } from '@/components/ui/dialog';
import { ErrorNotice } from '@/components/ui/error-notice';
import { ModelSelect } from '../model-select';
import { useSavePreferences } from '../preferences';
import { asReviewers, reviewersAt, withEntry, type Reviewer } from '../reviewer-changes';
import type { PanelProps } from './panel';

interface EditReviewerDialogProps extends PanelProps {
  reviewer: Reviewer;
  onClose: () => void;
}

export function EditReviewerDialog({
  setup,
  scope,
  reviewer,
  onClose,
}: EditReviewerDialogProps): ReactNode {
  const { name } = reviewer;
  const formId = useId();
  const { save, pending, error } = useSavePreferences(scope, { inlineError: true });

  const label = useDraft(
    null,
    `reviewer-label:${scope}:${name}`,
    `Label of ${name}`,
    reviewer.label,
  );
  const [hasCode, setHasCode] = useState(reviewer.hasCode);
  const [model, setModel] = useState(reviewer.model);

  async function submit(event: FormEvent): Promise<void> {
    event.preventDefault();

    const own = setup.preferences[scope];
    const reviewers = reviewersAt(setup, scope).map((each) =>
      each.name === name ? { name, hasCode } : each,
    );

    // Only what was changed, so that a project goes on inheriting the rest.
    const saved = await save({
      ...(label.unsaved && withEntry(own, 'reviewerLabels', name, label.text.trim() || null)),
      ...(model !== reviewer.model && withEntry(own, 'reviewModels', name, model)),
      ...(hasCode !== reviewer.hasCode && {
        secondaryWithCode: asReviewers(reviewers).secondaryWithCode,
      }),
    });
    if (!saved) return;

    label.markSaved();
    onClose();
  }

  return (
    <Dialog
      size="sm"
      title={`Edit ${name}`}
      onClose={onClose}
      footer={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" form={formId} variant="primary" pending={pending}>
            Save reviewer
          </Button>
        </>
      }
    >
      <form id={formId} onSubmit={(event) => void submit(event)} className="space-y-3">
        <DraftInput
          autoFocus
          draft={label}
          label="Label"
          placeholder={name}
          hint="Replies stay recorded under its name."
        />
        {reviewer.command && (
          <ModelSelect
            label="Model"
            reviewer={name}
            scope={scope}
            value={model ?? ''}
            onChange={(key) => setModel(key || null)}
          />
        )}
        <Checkbox
          label="Can open the code"
          hint="Its handoffs name files and lines instead of quoting them."
          checked={hasCode}
          onChange={setHasCode}
        />
        <ErrorNotice error={error} />
      </form>
    </Dialog>
  );
}
