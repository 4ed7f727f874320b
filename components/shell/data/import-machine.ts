import { assign, fromPromise, setup } from 'xstate';
import type { AdrReport } from './adr-report-view';
import type { ImportReport } from './upload';

/** A file that the person chose, the Go ledger that lies in the project, or a folder of ADRs. */
export type ImportSource = File | 'goLedger' | { folder: string };

export type Report = ImportReport | AdrReport;

export interface ImportRequest {
  source: ImportSource;
  dryRun: boolean;
}

interface Context {
  source: ImportSource;
  report: Report | null;
  error: unknown;
}

/** Nothing is imported until the person has seen what a dry run of the same source did. */
export const importMachine = setup({
  types: {
    context: {} as Context,
    events: {} as { type: 'choose'; source: ImportSource } | { type: 'confirm' } | { type: 'back' },
  },
  actors: {
    run: fromPromise<Report, ImportRequest>(() => Promise.reject(new Error('Not provided.'))),
  },
}).createMachine({
  id: 'import',
  context: { source: 'goLedger', report: null, error: null },
  initial: 'choosing',
  states: {
    choosing: {
      on: {
        choose: {
          target: 'checking',
          actions: assign(({ event }) => ({ source: event.source, report: null, error: null })),
        },
      },
    },
    checking: {
      invoke: {
        src: 'run',
        input: ({ context }) => ({ source: context.source, dryRun: true }),
        onDone: { target: 'previewing', actions: assign({ report: ({ event }) => event.output }) },
        onError: { target: 'choosing', actions: assign({ error: ({ event }) => event.error }) },
      },
    },
    previewing: {
      on: {
        confirm: { target: 'importing', actions: assign({ error: null }) },
        back: { target: 'choosing', actions: assign({ report: null, error: null }) },
      },
    },
    importing: {
      invoke: {
        src: 'run',
        input: ({ context }) => ({ source: context.source, dryRun: false }),
        onDone: { target: 'imported', actions: assign({ report: ({ event }) => event.output }) },
        onError: { target: 'previewing', actions: assign({ error: ({ event }) => event.error }) },
      },
    },
    imported: {},
  },
});
