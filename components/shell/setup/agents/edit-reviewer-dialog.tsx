import { useState, type ReactNode } from 'react';
import { FormDialog } from '@/components/api/form-dialog';
import type { LedgerClient } from '@/components/api/trpc';
import { DraftInput } from '@/components/shell/drafts/draft-fields';
import { useDraft } from '@/components/shell/drafts/use-draft';
import { FocusField } from '../focus-field';
import { ModelSelect } from '../model-select';
import { Checkbox } from '@/components/ui/checkbox';
import { savePreferences } from '../preferences';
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
  const label = useDraft(
    null,
    `reviewer-label:${scope}:${name}`,
    `Label of ${name}`,
    reviewer.label,
  );
  const focus = useDraft(
    null,
    `reviewer-focus:${scope}:${name}`,
    `Focus of ${name}`,
    reviewer.focus ?? '',
  );
  const [chosen, choose] = useState<Partial<Reviewer>>({});
  const { hasCode, model } = { ...reviewer, ...chosen };

  function save(api: LedgerClient): Promise<unknown> {
    const own = setup.preferences[scope];
    const reviewers = reviewersAt(setup, scope).map((each) =>
      each.name === name ? { name, hasCode } : each,
    );

    // Only what was changed, so that a project goes on inheriting the rest.
    const values = {
      ...(label.unsaved && withEntry(own, 'reviewerLabels', name, label.text.trim() || null)),
      ...(focus.unsaved && withEntry(own, 'reviewerFocus', name, focus.text.trim() || null)),
      ...(model !== reviewer.model && withEntry(own, 'reviewModels', name, model)),
      ...(hasCode !== reviewer.hasCode && {
        secondaryWithCode: asReviewers(reviewers).secondaryWithCode,
      }),
    };
    return savePreferences(api, scope, values);
  }

  return (
    <FormDialog
      size="sm"
      title={`Edit ${name}`}
      onClose={onClose}
      submitLabel="Save reviewer"
      drafts={[label, focus]}
      onSubmit={save}
    >
      <DraftInput
        autoFocus
        draft={label}
        label="Label"
        placeholder={name}
        hint="Replies stay recorded under its name."
      />
      <FocusField draft={focus} label="Focus" hint="What it looks at above all" />
      {reviewer.command && (
        <ModelSelect
          label="Model"
          reviewer={name}
          scope={scope}
          value={model ?? ''}
          onChange={(key) => choose({ ...chosen, model: key || null })}
        />
      )}
      <Checkbox
        label="Can open the code"
        hint="Its handoffs name files and lines instead of quoting them."
        checked={hasCode}
        onChange={(checked) => choose({ ...chosen, hasCode: checked })}
      />
    </FormDialog>
  );
}
