import { useMutation } from '@tanstack/react-query';
import { useMachine } from '@xstate/react';
import type { ReactNode } from 'react';
import { fromPromise } from 'xstate';
import { useLongWork } from '@/components/api/long-work';
import { useTRPCClient, type LedgerClient } from '@/components/api/trpc';
import { Button } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { ErrorNotice } from '@/components/ui/error-notice';
import { toastError } from '@/components/ui/toast';
import { AdrReportView } from './adr-report-view';
import { Choices } from './choices';
import { downloadExport } from './download-export';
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
  const { follow, controls } = useLongWork();
  const { mutateAsync } = useMutation({
    meta: { inlineError: true },
    mutationFn: (request: ImportRequest) =>
      follow(
        (workId) => importFrom(client, request, workId),
        request.dryRun ? 'stop' : { done: 'The import is complete' },
      ),
  });
  const run = fromPromise<Report, ImportRequest>(({ input }) => mutateAsync(input));
  const [state, send] = useMachine(importMachine.provide({ actors: { run } }));

  const { source, report, error } = state.context;
  const isFinished = state.matches('imported') || (report !== null && bringsNothing(report));

  // The error is in the footer because a long body would scroll it out of sight.
  const footer = Boolean(controls ?? report ?? error) && (
    <>
      <ErrorNotice error={error} className="mb-1 w-full" />
      {controls}
      {state.matches('previewing') && <Button onClick={() => send({ type: 'back' })}>Back</Button>}
      {report && (
        <Button
          autoFocus
          variant="primary"
          pending={state.matches('importing')}
          onClick={isFinished ? onClose : () => send({ type: 'confirm' })}
        >
          {isFinished ? 'Done' : 'Import'}
        </Button>
      )}
    </>
  );

  const download = (format: string): void =>
    void follow((workId) => downloadExport(format, workId), {}).catch(toastError);

  return (
    <Dialog title="Data" description={report && nameOf(source)} onClose={onClose} footer={footer}>
      {report && 'skipped' in report && <AdrReportView report={report} />}
      {report && 'eventsAdded' in report && <ReportView report={report} />}
      {!report && (
        <Choices
          checking={state.matches('checking') ? source : null}
          onChoose={(chosen) => send({ type: 'choose', source: chosen })}
          onExport={download}
        />
      )}
    </Dialog>
  );
}

function importFrom(
  client: LedgerClient,
  { source, dryRun }: ImportRequest,
  workId: string,
): Promise<Report> {
  if (source === 'goLedger') return client.data.importGoLedger.mutate({ dryRun, workId });
  if (source instanceof File) return upload(source, dryRun, workId);
  return client.adr.import.mutate({ path: source.folder, dryRun, workId });
}

function bringsNothing(report: Report): boolean {
  return ('eventsAdded' in report ? report.eventsAdded : report.imported) === 0;
}

function nameOf(source: ImportSource): string {
  if (source === 'goLedger') return 'ledger.db';
  return source instanceof File ? source.name : source.folder;
}
