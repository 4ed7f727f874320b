import { useMutation } from '@tanstack/react-query';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { useTRPC, type RouterOutputs } from '@/components/api/trpc';
import { DraftTextarea } from '@/components/shell/drafts/draft-fields';
import { useDraft } from '@/components/shell/drafts/use-draft';
import { Quotes } from '@/components/problem/quotes';
import { problemHref } from '@/components/shell/navigation';
import { FormDialog } from '@/components/ui/form-dialog';

export type Drifted = RouterOutputs['drift']['check']['drifted'][number];

interface DriftDialogProps {
  decision: Drifted;
  onAnswered: () => void;
  onClose: () => void;
}

export default function DriftDialog({
  decision,
  onAnswered,
  onClose,
}: DriftDialogProps): ReactNode {
  const { problemId, title, quotes } = decision;
  const note = useDraft(problemId, 'drift', 'Why the decision still stands');
  const accept = useMutation(
    useTRPC().drift.accept.mutationOptions({ meta: { inlineError: true } }),
  );

  async function save(): Promise<void> {
    const keys = quotes.map(({ key }) => key);
    await accept.mutateAsync({ problemId, keys, note: note.text }).finally(onAnswered);
    note.markSaved();
  }

  const lost = quotes.map(({ quote, path, line, fileIsGone }) => {
    const detail = fileIsGone ? 'the file is gone' : 'no longer in the file';
    const check = { result: 'notFound' as const, path, line, detail };
    return { quote, source: `${path}:${line}`, check };
  });

  return (
    <FormDialog
      title="Does this decision still stand?"
      description={
        <>
          “<bdi>{title}</bdi>” rests on code that has gone. If that changes things,{' '}
          <Link href={problemHref(problemId, 'decisions')} className="text-accent underline">
            open #{problemId}
          </Link>{' '}
          and revisit it.
        </>
      }
      submitLabel="It still stands"
      onSubmit={save}
      onClose={onClose}
    >
      <Quotes quotes={lost} />
      <DraftTextarea draft={note} optional />
    </FormDialog>
  );
}
