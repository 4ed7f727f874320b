import { useMutation } from '@tanstack/react-query';
import { ScanSearch } from 'lucide-react';
import { useState, type FormEvent, type ReactNode } from 'react';
import { useTRPC, useTRPCClient } from '@/components/api/trpc';
import { hasRunner, panelOf } from '@/components/problem/reviewers';
import { DraftInput, DraftTextarea } from '@/components/shell/drafts/draft-fields';
import { saveDrafts, useDraft } from '@/components/shell/drafts/use-draft';
import { Button } from '@/components/ui/button';
import { CopyButton } from '@/components/ui/copy-button';
import { toastError } from '@/components/ui/toast';
import type { SendingProps } from './types';

export function AskForReview({ problem, sending }: SendingProps): ReactNode {
  const client = useTRPCClient();
  const review = useMutation(useTRPC().sending.review.mutationOptions());
  const [pasting, setPasting] = useState(false);
  const sendingId = sending.id;

  function prompt(): Promise<string> {
    setPasting(true);
    const request = client.sending.reviewPrompt.query({ sendingId });
    request.catch(toastError);
    return request;
  }

  return (
    <>
      <div className="flex flex-wrap gap-2">
        {panelOf(problem).some(hasRunner) && (
          <Button
            size="sm"
            icon={ScanSearch}
            pending={review.isPending}
            onClick={() => review.mutate({ sendingId })}
          >
            Ask the reviewers
          </Button>
        )}
        <CopyButton size="sm" label="Copy the prompt" text={prompt} />
        <Button
          size="sm"
          variant="ghost"
          aria-expanded={pasting}
          onClick={() => setPasting(!pasting)}
        >
          Paste a review
        </Button>
      </div>
      {pasting && (
        <PasteForm problem={problem} sending={sending} onSaved={() => setPasting(false)} />
      )}
    </>
  );
}

function PasteForm({
  problem,
  sending,
  onSaved,
}: SendingProps & { onSaved: () => void }): ReactNode {
  const paste = useMutation(useTRPC().sending.pasteReview.mutationOptions());
  const chatReviewer = problem.reviewers.find(({ runner }) => runner !== 'approved')?.name;
  const reviewer = useDraft(problem.id, `comparer:${sending.id}`, 'Reviewer', chatReviewer);
  const body = useDraft(problem.id, `comparison:${sending.id}`, 'The review of the work');

  async function save(event: FormEvent): Promise<void> {
    event.preventDefault();
    const input = { sendingId: sending.id, reviewer: reviewer.text, body: body.text };
    if (await saveDrafts([reviewer, body], paste.mutateAsync(input))) onSaved();
  }

  return (
    <form className="space-y-1" onSubmit={(event) => void save(event)}>
      <DraftInput draft={reviewer} required className="max-w-64" />
      <DraftTextarea draft={body} required />
      <Button type="submit" pending={paste.isPending}>
        Save review
      </Button>
    </form>
  );
}
