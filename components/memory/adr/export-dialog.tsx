import { useMutation, useQuery } from '@tanstack/react-query';
import { useId, useState, type ReactNode } from 'react';
import { useLongWork } from '@/components/api/long-work';
import { QueryView } from '@/components/api/query-view';
import { useTRPC, useTRPCClient } from '@/components/api/trpc';
import { Button } from '@/components/ui/button';
import { CodeBlock } from '@/components/ui/code-block';
import { Dialog } from '@/components/ui/dialog';
import { ErrorNotice } from '@/components/ui/error-notice';
import { Field } from '@/components/ui/field';
import { Input } from '@/components/ui/input';
import { ExportResult } from './export-result';

interface ExportDialogProps {
  problemId: number | undefined;
  onClose: () => void;
}

export default function ExportDialog({ problemId, onClose }: ExportDialogProps): ReactNode {
  const trpc = useTRPC();
  const client = useTRPCClient();
  const { follow, controls } = useLongWork();
  const formId = useId();
  const usual = useQuery(trpc.adr.folder.queryOptions());
  const write = useMutation({
    meta: { inlineError: true },
    mutationFn: (input: { problemId?: number; folder: string }) =>
      follow((workId) => client.adr.export.mutate({ ...input, workId }), {
        done: 'The ADRs are exported',
        leftOver: ({ files }) =>
          files.some(({ outcome }) => outcome === 'edited' || outcome === 'newer') &&
          'Some ADRs were left as they were. Export again to see which.',
      }),
  });
  const [typed, setTyped] = useState<string>();
  const folder = typed ?? usual.data ?? '';

  function submit(event: { preventDefault: () => void }): void {
    event.preventDefault();
    if (write.data) onClose();
    else write.mutate({ problemId, folder });
  }

  const footer = (
    <>
      <ErrorNotice error={write.error} className="mb-1 w-full" />
      {controls ?? (!write.data && <Button onClick={onClose}>Cancel</Button>)}
      <Button
        type="submit"
        form={formId}
        variant="primary"
        pending={write.isPending}
        disabled={!folder.trim()}
      >
        {write.data ? 'Done' : 'Export'}
      </Button>
    </>
  );

  return (
    <Dialog
      title={problemId ? 'Export as an ADR' : 'Export your decisions as ADRs'}
      description="Writes MADR, ready to commit. Files that you wrote or edited are never overwritten."
      size={problemId ? 'lg' : undefined}
      footer={footer}
      onClose={onClose}
    >
      <form id={formId} onSubmit={submit} className="space-y-4">
        {write.data ? (
          <ExportResult report={write.data} />
        ) : (
          <>
            <Field label="Folder" hint="From the project’s root. Numbers follow on from its ADRs.">
              <Input value={folder} onChange={(event) => setTyped(event.target.value)} autoFocus />
            </Field>
            {problemId && <Preview problemId={problemId} />}
          </>
        )}
      </form>
    </Dialog>
  );
}

function Preview({ problemId }: { problemId: number }): ReactNode {
  const query = useQuery(useTRPC().adr.documents.queryOptions({ problemId }));

  return (
    <QueryView query={query}>
      {(documents) => (
        <CodeBlock
          label="record"
          text={documents.find((each) => each.problemId === problemId)?.body ?? ''}
        />
      )}
    </QueryView>
  );
}
