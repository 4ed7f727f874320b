import { useState, type ReactNode } from 'react';
import { FormDialog } from '@/components/api/form-dialog';
import type { LedgerClient } from '@/components/api/trpc';
import { DraftInput } from '@/components/shell/drafts/draft-fields';
import { useDraft } from '@/components/shell/drafts/use-draft';
import { Checkbox } from '@/components/ui/checkbox';
import { savePreferences, type Scope } from './preferences';
import { asReviewers, reviewersAt } from './reviewer-changes';

interface AddReviewerDialogProps {
  onClose: () => void;
  onAdded?: (name: string) => void;
  scope?: Scope;
}

export function AddReviewerDialog(props: AddReviewerDialogProps): ReactNode {
  const { onClose, onAdded, scope = 'project' } = props;
  const draft = useDraft(null, 'reviewer-name', 'Name of a new reviewer');
  const [hasCode, setHasCode] = useState(false);
  const name = draft.text.trim();

  async function add(api: LedgerClient): Promise<void> {
    const present = reviewersAt(await api.settings.setup.query(), scope);
    const values = asReviewers([...present, { name, hasCode }]);
    await savePreferences(api, scope, values);
  }

  return (
    <FormDialog
      size="sm"
      title="Add reviewer"
      description="Any chat window can review: you copy a handoff to it and paste its reply back. Under Agents you can later have a command-line tool run it instead."
      submitLabel="Add reviewer"
      submitDisabled={!name}
      drafts={[draft]}
      onSubmit={add}
      onSaved={() => onAdded?.(name)}
      onClose={onClose}
    >
      <DraftInput autoFocus draft={draft} label="Name" placeholder="ChatGPT" maxLength={60} />
      <Checkbox
        label="Can open the code"
        hint="Its handoffs name files and lines instead of quoting them."
        checked={hasCode}
        onChange={setHasCode}
      />
    </FormDialog>
  );
}
