import { useMutation, useQuery } from '@tanstack/react-query';
import { useId, type FormEvent, type ReactNode } from 'react';
import { QueryView } from '@/components/api/query-view';
import { useTRPC } from '@/components/api/trpc';
import { DraftTextarea } from '@/components/shell/drafts/draft-fields';
import { saveDrafts, useDraft } from '@/components/shell/drafts/use-draft';
import type { ProblemDialogProps } from '@/components/problem/types';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { CodeBlock } from '@/components/ui/code-block';
import { Dialog } from '@/components/ui/dialog';
import { ErrorNotice } from '@/components/ui/error-notice';

interface RepairDialogProps extends ProblemDialogProps {
  outputId: number;
  /** Given when the answer was pasted just now, so the chat can be asked again. */
  onPasteAgain?: () => void;
}

export function RepairDialog({
  problem,
  outputId,
  onPasteAgain,
  onClose,
}: RepairDialogProps): ReactNode {
  const trpc = useTRPC();
  const formId = useId();
  const output = useQuery(
    trpc.primary.output.queryOptions({ outputId }, { meta: { live: false } }),
  );
  const repair = useMutation(trpc.primary.repair.mutationOptions({ meta: { inlineError: true } }));
  const json = useDraft(
    problem.id,
    `repair:${outputId}`,
    'Repaired JSON',
    output.data?.fault?.json,
  );

  async function save(event: FormEvent): Promise<void> {
    event.preventDefault();
    if (await saveDrafts([json], repair.mutateAsync({ outputId, json: json.text }))) onClose();
  }

  const footer = (
    <>
      <ErrorNotice error={repair.error} className="mb-1 w-full" />
      {onPasteAgain && <Button onClick={onPasteAgain}>Paste another answer</Button>}
      <Button
        type="submit"
        form={formId}
        variant="primary"
        pending={repair.isPending}
        disabled={!json.text.trim()}
      >
        Use this JSON
      </Button>
    </>
  );

  return (
    <Dialog title="Repair the answer" size="xl" footer={footer} onClose={onClose}>
      <QueryView query={output}>
        {({ author, text, fault }) => (
          <>
            <Callout role="alert" tone="warning" title={fault?.cause}>
              The answer is saved as it came. Mend its JSON here, or ask for it again.
            </Callout>
            <div className="grid gap-4 md:grid-cols-2">
              <div className="min-w-0">
                <h3 className="mb-1.5 text-sm font-medium">What {author} answered</h3>
                <CodeBlock label="raw answer" text={text} />
              </div>
              <form id={formId} onSubmit={(event) => void save(event)} className="min-w-0">
                <DraftTextarea
                  draft={json}
                  minRows={12}
                  maxRows={22}
                  spellCheck={false}
                  className="font-mono text-xs"
                />
              </form>
            </div>
          </>
        )}
      </QueryView>
    </Dialog>
  );
}
