import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTRPC } from '@/components/api/trpc';
import { DraftTextarea } from '@/components/shell/drafts/draft-fields';
import { saveDrafts, useDraft } from '@/components/shell/drafts/use-draft';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';

interface StrandedDraftProps {
  problemId: number;
  field: string;
  label: string;
  /** Why its field has gone. */
  cause: string;
}

/** Unsaved words whose field has left the page. */
export function StrandedDraft({ problemId, field, label, cause }: StrandedDraftProps): ReactNode {
  // It is saved as a note, so it replaces nothing.
  const draft = { ...useDraft(problemId, field, label), savedSince: null };
  const addNote = useMutation(useTRPC().problems.addNote.mutationOptions());

  // It is being typed in another tab.
  if (!draft.unsaved) return null;

  function saveAsNote(): void {
    void saveDrafts([draft], addNote.mutateAsync({ problemId, body: `${label}: ${draft.text}` }));
  }

  return (
    <Callout tone="warning" title={`${cause} Your text is kept.`}>
      <DraftTextarea draft={draft} minRows={2} onSubmit={saveAsNote} />
      <div className="flex gap-2">
        <Button size="sm" pending={addNote.isPending} onClick={saveAsNote}>
          Save as a note
        </Button>
        <Button size="sm" variant="ghost" onClick={draft.discard}>
          Discard
        </Button>
      </div>
    </Callout>
  );
}
