import { useMutation } from '@tanstack/react-query';
import { ScanSearch } from 'lucide-react';
import { useState, type FormEvent, type ReactNode } from 'react';
import { useTRPC, useTRPCClient } from '@/components/api/trpc';
import { DraftInput, DraftTextarea } from '@/components/shell/drafts/draft-fields';
import { saveDrafts, useDraft } from '@/components/shell/drafts/use-draft';
import { JobPanel } from '@/components/shell/jobs/job-panel';
import type { Problem } from '@/components/problem/types';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { CopyButton } from '@/components/ui/copy-button';
import { Markdown } from '@/components/ui/markdown';
import { RelativeTime } from '@/components/ui/relative-time';
import { toastError } from '@/components/ui/toast';
import type { Sending } from './types';

interface ComparisonsProps {
  problem: Problem;
  sending: Sending;
}

export function Comparisons({ problem, sending }: ComparisonsProps): ReactNode {
  const client = useTRPCClient();
  const compare = useMutation(useTRPC().sending.compare.mutationOptions());
  const [pasting, setPasting] = useState(false);

  const sendingId = sending.id;
  const runners = problem.reviewers.filter(({ runner }) => runner === 'approved');
  const { lastJob } = problem;
  const job = lastJob?.kind === 'compare' && lastJob.state !== 'done' ? lastJob : null;

  function prompt(): Promise<string> {
    setPasting(true);
    const request = client.sending.comparisonPrompt.query({ sendingId });
    request.catch(toastError);
    return request;
  }

  return (
    <div className="space-y-3">
      <p className="text-muted text-sm">
        A reviewer reads the diff against the brief. Its answer is an opinion and changes nothing.
      </p>
      <div className="flex flex-wrap gap-2">
        {runners.map(({ name }) => (
          <Button
            key={name}
            size="sm"
            icon={ScanSearch}
            pending={compare.isPending && compare.variables.reviewer === name}
            onClick={() => compare.mutate({ sendingId, reviewer: name })}
          >
            Ask {name}
          </Button>
        ))}
        <CopyButton size="sm" label="Copy the prompt" text={prompt} />
        <Button
          size="sm"
          variant="ghost"
          aria-expanded={pasting}
          onClick={() => setPasting(!pasting)}
        >
          Paste an answer
        </Button>
      </div>
      {job && <JobPanel jobId={job.id} />}
      {pasting && (
        <PasteForm problem={problem} sending={sending} onSaved={() => setPasting(false)} />
      )}
      {sending.comparisons.map(({ reviewer, answer, truncated, createdAt }) => (
        <article
          key={createdAt}
          aria-label={`Comparison by ${reviewer}`}
          className="space-y-2 border-t pt-3"
        >
          <p className="flex items-center gap-2 text-sm">
            <span className="font-semibold">{reviewer}</span>
            <RelativeTime at={createdAt} className="text-faint text-xs" />
            {truncated && <Badge tone="warning">Cut short</Badge>}
          </p>
          <Markdown text={answer} />
        </article>
      ))}
    </div>
  );
}

function PasteForm({
  problem,
  sending,
  onSaved,
}: ComparisonsProps & { onSaved: () => void }): ReactNode {
  const paste = useMutation(useTRPC().sending.pasteComparison.mutationOptions());
  const chatReviewer = problem.reviewers.find(({ runner }) => runner !== 'approved')?.name;
  const reviewer = useDraft(problem.id, `comparer:${sending.id}`, 'Reviewer', chatReviewer);
  const answer = useDraft(problem.id, `comparison:${sending.id}`, 'The reviewer’s comparison');

  async function save(event: FormEvent): Promise<void> {
    event.preventDefault();
    const input = { sendingId: sending.id, reviewer: reviewer.text, answer: answer.text };
    if (await saveDrafts([reviewer, answer], paste.mutateAsync(input))) onSaved();
  }

  return (
    <form className="space-y-1" onSubmit={(event) => void save(event)}>
      <DraftInput draft={reviewer} required className="max-w-64" />
      <DraftTextarea draft={answer} required />
      <Button type="submit" pending={paste.isPending}>
        Save comparison
      </Button>
    </form>
  );
}
