import { useQueryClient } from '@tanstack/react-query';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { FormDialog } from '@/components/api/form-dialog';
import { useTRPC } from '@/components/api/trpc';
import { Quotes } from '@/components/problem/quotes';
import { DraftTextarea } from '@/components/shell/drafts/draft-fields';
import { useDraft } from '@/components/shell/drafts/use-draft';
import { problemHref } from '@/components/shell/navigation';
import { InlineCode } from '@/components/ui/inline-code';
import type { Drifted } from './drift-scope';
import { lossesOf } from './losses';

interface DriftDialogProps {
  decision: Drifted;
  onClose: () => void;
}

export default function DriftDialog({ decision, onClose }: DriftDialogProps): ReactNode {
  const { problemId, title } = decision;
  const lost = lossesOf(decision);
  const note = useDraft(problemId, 'drift', 'Why the decision still stands');
  const answer = { problemId, keys: lost.map(({ key }) => key), note: note.text };

  const checks = useTRPC().drift.pathFilter();
  const queryClient = useQueryClient();
  const checkAgain = (): void => void queryClient.invalidateQueries(checks);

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
      onSubmit={(api) => api.drift.accept.mutate(answer).finally(checkAgain)}
      onClose={onClose}
    >
      <Quotes quotes={lost} />
      <DraftTextarea draft={note} optional />
    </FormDialog>
  );
}
