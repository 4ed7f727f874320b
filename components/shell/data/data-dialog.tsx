import { useMutation } from '@tanstack/react-query';
import { useMachine } from '@xstate/react';
import type { ReactNode } from 'react';
import { fromPromise } from 'xstate';
import { useTRPCClient } from '@/components/api/trpc';
import { Button } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { ErrorNotice } from '@/components/ui/error-notice';
import { AdrReportView } from './adr-report-view';
import { Choices } from './choices';
import {
  importMachine,
  type ImportRequest,
  type ImportSource,
  type Report,
} from './import-machine';
import { ReportView } from './report-view';
import { upload } from './upload';

export default function DataDialog({ onClose }: { onClose: () => void }): ReactNode {
  const client = useTRPCClient();
  const { mutateAsync } = useMutation({
    meta: { inlineError: true },
    mutationFn: ({ source, dryRun }: ImportRequest): Promise<Report> => {
      if (source === 'goLedger') return client.data.importGoLedger.mutate({ dryRun });
      if (source instanceof File) return upload(source, dryRun);
      return client.adr.import.mutate({ path: source.folder, dryRun });
    },
  });
  const run = fromPromise<Report, ImportRequest>(({ input }) => mutateAsync(input));
  const [state, send] = useMachine(importMachine.provide({ actors: { run } }));

  const { source, report, error } = state.context;
  const isFinished = state.matches('imported') || (report !== null && bringsNothing(report));

  const footer = report && (
    <>
      {state.matches('previewing') && <Button onClick={() => send({ type: 'back' })}>Back</Button>}
      <Button
        autoFocus
        variant="primary"
        pending={state.matches('importing')}
        onClick={isFinished ? onClose : () => send({ type: 'confirm' })}
      >
        {isFinished ? 'Done' : 'Import'}
      </Button>
    </>
  );

  return (
    <Dialog title="Data" description={report && nameOf(source)} onClose={onClose} footer={footer}>
      {report && 'skipped' in report && <AdrReportView report={report} />}
      {report && 'eventsAdded' in report && <ReportView report={report} />}
      {!report && (
        <Choices
          checking={state.matches('checking') ? source : null}
          onChoose={(chosen) => send({ type: 'choose', source: chosen })}
        />
      )}
      <ErrorNotice error={error} />
    </Dialog>
  );
}

function bringsNothing(report: Report): boolean {
  return ('eventsAdded' in report ? report.eventsAdded : report.imported) === 0;
}

function nameOf(source: ImportSource): string {
  if (source === 'goLedger') return 'ledger.db';
  return source instanceof File ? source.name : source.folder;
}
