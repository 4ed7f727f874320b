import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { FormDialog } from '@/components/api/form-dialog';
import { QueryView } from '@/components/api/query-view';
import { useTRPC } from '@/components/api/trpc';
import { DraftTextarea } from '@/components/shell/drafts/draft-fields';
import { useDraft } from '@/components/shell/drafts/use-draft';
import type { ProblemDialogProps } from '@/components/problem/types';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { CodeBlock } from '@/components/ui/code-block';

interface RepairDialogProps extends ProblemDialogProps {
  outputId: number;
  /** Given when the answer was pasted just now, so the chat can be asked again. */
  onPasteAgain?: () => void;
}

export function RepairDialog(props: RepairDialogProps): ReactNode {
  const { problem, outputId, onPasteAgain, onClose } = props;
  const output = useQuery(
    useTRPC().primary.output.queryOptions({ outputId }, { meta: { live: false } }),
  );
  const json = useDraft(
    problem.id,
    `repair:${outputId}`,
    'Repaired JSON',
    output.data?.fault?.json,
  );

  return (
    <FormDialog
      title="Repair the answer"
      size="xl"
      submitLabel="Use this JSON"
      submitDisabled={!json.text.trim()}
      otherButton={onPasteAgain && <Button onClick={onPasteAgain}>Paste another answer</Button>}
      drafts={[json]}
      onSubmit={(api) => api.primary.repair.mutate({ outputId, json: json.text })}
      onClose={onClose}
    >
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
              <div className="min-w-0">
                <DraftTextarea
                  draft={json}
                  minRows={12}
                  maxRows={22}
                  spellCheck={false}
                  className="font-mono text-xs"
                />
              </div>
            </div>
          </>
        )}
      </QueryView>
    </FormDialog>
  );
}
