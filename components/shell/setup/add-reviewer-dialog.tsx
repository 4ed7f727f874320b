import { useId, useState, type FormEvent, type ReactNode } from 'react';
import { DraftInput } from '@/components/shell/drafts/draft-fields';
import { useDraft } from '@/components/shell/drafts/use-draft';
import { Button } from '@/components/ui/button';
import { Checkbox } from '@/components/ui/checkbox';
import { Dialog } from '@/components/ui/dialog';
import { ErrorNotice } from '@/components/ui/error-notice';
import { useSavePreferences, useSetup, type Scope } from './preferences';
import { asReviewers, reviewersAt } from './reviewer-changes';

interface AddReviewerDialogProps {
  open: boolean;
  onOpenChange: (open: boolean) => void;
  onAdded?: (name: string) => void;
  scope?: Scope;
}

export function AddReviewerDialog({ open, ...props }: AddReviewerDialogProps): ReactNode {
  return open && <OpenDialog {...props} />;
}

function OpenDialog({
  onOpenChange,
  onAdded,
  scope = 'project',
}: Omit<AddReviewerDialogProps, 'open'>): ReactNode {
  const formId = useId();
  const setup = useSetup();
  const { save, pending, error } = useSavePreferences(scope, { inlineError: true });
  const draft = useDraft(null, 'reviewer-name', 'Name of a new reviewer');
  const [hasCode, setHasCode] = useState(false);
  const name = draft.text.trim();

  async function add(event: FormEvent): Promise<void> {
    event.preventDefault();
    event.stopPropagation();
    if (!setup.data) return;

    const saved = await save(asReviewers([...reviewersAt(setup.data, scope), { name, hasCode }]));
    if (!saved) return;

    draft.markSaved();
    onOpenChange(false);
    onAdded?.(name);
  }

  return (
    <Dialog
      size="sm"
      title="Add reviewer"
      description="Any chat window can review: you copy a handoff to it and paste its reply back. Under Agents you can later have a command-line tool run it instead."
      onClose={() => onOpenChange(false)}
      footer={
        <>
          <Button onClick={() => onOpenChange(false)}>Cancel</Button>
          <Button
            type="submit"
            form={formId}
            variant="primary"
            disabled={!name || !setup.data}
            pending={pending}
          >
            Add reviewer
          </Button>
        </>
      }
    >
      <form id={formId} onSubmit={(event) => void add(event)} className="space-y-2">
        <DraftInput autoFocus draft={draft} label="Name" placeholder="ChatGPT" maxLength={60} />
        <Checkbox
          label="Can open the code"
          hint="Its handoffs name files and lines instead of quoting them."
          checked={hasCode}
          onChange={setHasCode}
        />
        <ErrorNotice error={error ?? setup.error} />
      </form>
    </Dialog>
  );
}
