import { useMutation } from '@tanstack/react-query';
import { Quote } from 'lucide-react';
import { useRef, type FormEvent, type ReactNode } from 'react';
import { useTRPC } from '@/components/api/trpc';
import { alternativeById } from '@/components/problem/decisions/choices';
import { useOpenDialog } from '@/components/problem/open-dialog';
import { DraftTextarea } from '@/components/shell/drafts/draft-fields';
import { saveDrafts, useDraft } from '@/components/shell/drafts/use-draft';
import { useRequestedAction } from '@/components/problem/actions';
import { Byline } from '@/components/problem/byline';
import { Quotes } from '@/components/problem/quotes';
import type { Problem } from '@/components/problem/types';
import { Button } from '@/components/ui/button';
import { Markdown } from '@/components/ui/markdown';
import { Section } from '@/components/ui/section';
import { isProposal } from '@/machines/problem/authors';

export function NotesSection({ problem }: { problem: Problem }): ReactNode {
  const proposals = problem.alternatives.filter(isProposal).map(({ id }) => id);
  const evidence = problem.evidence.filter(
    ({ alternativeId }) => !proposals.includes(alternativeId ?? 0),
  );
  const entries = [...problem.notes, ...evidence].sort((a, b) =>
    a.createdAt.localeCompare(b.createdAt),
  );
  const titleOf = (alternativeId: number | null): string | undefined =>
    alternativeById(problem, alternativeId)?.title;

  return (
    <Section title="Notes and evidence" meta={entries.length || null}>
      <ul className="space-y-4 empty:hidden">
        {entries.map((entry) => (
          <li key={`${'body' in entry ? 'note' : 'evidence'} ${entry.id}`} className="space-y-1">
            <p className="text-faint text-xs">
              <Byline of={entry} />
              {'quote' in entry &&
                titleOf(entry.alternativeId) &&
                ` · on ${titleOf(entry.alternativeId)}`}
            </p>
            {'body' in entry ? <Markdown text={entry.body} /> : <Quotes quotes={[entry]} />}
          </li>
        ))}
      </ul>
      <NoteForm problem={problem} />
    </Section>
  );
}

function NoteForm({ problem }: { problem: Problem }): ReactNode {
  const field = useRef<HTMLTextAreaElement>(null);
  const note = useDraft(problem.id, 'note', 'Note');
  const addNote = useMutation(useTRPC().problems.addNote.mutationOptions());
  const open = useOpenDialog();

  useRequestedAction('addNote', () => field.current?.focus());

  function save(event: FormEvent): void {
    event.preventDefault();
    void saveDrafts([note], addNote.mutateAsync({ problemId: problem.id, body: note.text }));
  }

  return (
    <form onSubmit={save}>
      <DraftTextarea
        ref={field}
        draft={note}
        hideLabel
        minRows={2}
        placeholder="Something the agents should know"
      />
      <div className="flex gap-2">
        <Button type="submit" size="sm" pending={addNote.isPending} disabled={!note.text.trim()}>
          Add note
        </Button>
        <Button size="sm" variant="ghost" icon={Quote} onClick={() => open({ kind: 'evidence' })}>
          Add evidence
        </Button>
      </div>
    </form>
  );
}
