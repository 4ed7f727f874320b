import Link from 'next/link';
import type { ReactNode } from 'react';
import { FormDialog } from '@/components/api/form-dialog';
import type { RouterOutputs } from '@/components/api/trpc';
import { Quotes } from '@/components/problem/quotes';
import { DraftTextarea } from '@/components/shell/drafts/draft-fields';
import { useDraft } from '@/components/shell/drafts/use-draft';
import { problemHref } from '@/components/shell/navigation';
import { InlineCode } from '@/components/ui/inline-code';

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
  const answer = { problemId, keys: quotes.map(({ key }) => key), note: note.text };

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
          “
          <bdi>
            <InlineCode text={title} />
          </bdi>
          ” rests on code that has gone. If that changes things,{' '}
          <Link href={problemHref(problemId, 'decisions')} className="text-accent underline">
            open #{problemId}
          </Link>{' '}
          and revisit it.
        </>
      }
      submitLabel="It still stands"
      drafts={[note]}
      onSubmit={(api) => api.drift.accept.mutate(answer).finally(onAnswered)}
      onClose={onClose}
    >
      <Quotes quotes={lost} />
      <DraftTextarea draft={note} optional />
    </FormDialog>
  );
}
