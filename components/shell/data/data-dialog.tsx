import { useMutation } from '@tanstack/react-query';
import { useMachine } from '@xstate/react';
import type { ReactNode } from 'react';
import { fromPromise } from 'xstate';
import { useTRPCClient } from '@/components/api/trpc';
import { Button } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { ErrorNotice } from '@/components/ui/error-notice';
import { Choices } from './choices';
import { importMachine, type ImportRequest } from './import-machine';
import { ReportView } from './report-view';
import { upload, type ImportReport } from './upload';

export default function DataDialog({ onClose }: { onClose: () => void }): ReactNode {
  const client = useTRPCClient();
  const { mutateAsync } = useMutation({
    meta: { inlineError: true },
    mutationFn: ({ source, dryRun }: ImportRequest) =>
      source === 'goLedger'
        ? client.data.importGoLedger.mutate({ dryRun })
        : upload(source, dryRun),
  });
  const run = fromPromise<ImportReport, ImportRequest>(({ input }) => mutateAsync(input));
  const [state, send] = useMachine(importMachine.provide({ actors: { run } }));

  const { source, report, error } = state.context;
  const isFinished = state.matches('imported') || report?.eventsAdded === 0;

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
    <Dialog
      title="Data"
      description={report && (source === 'goLedger' ? 'ledger.db' : source.name)}
      onClose={onClose}
      footer={footer}
    >
      {report ? (
        <ReportView report={report} />
      ) : (
        <Choices
          checking={state.matches('checking') ? source : null}
          onChoose={(chosen) => send({ type: 'choose', source: chosen })}
        />
      )}
      <ErrorNotice error={error} />
    </Dialog>
  );
}
