import type { Caller } from '@/server/problems/caller';

/** Its input and its result cross between threads, so they are plain data. */
interface Task<Input, Output> {
  load: () => Promise<(caller: Caller, input: Input) => Promise<Output>>;
  /** What was stopped and what that leaves, and how to go on. */
  ifStopped: [message: string, fix: string];
}

function task<Input, Output>(
  load: Task<Input, Output>['load'],
  ...ifStopped: Task<Input, Output>['ifStopped']
): Task<Input, Output> {
  return { load, ifStopped };
}

const IMPORT_STOPPED = 'The import was stopped. The ledger is as it was.';
const REDACTION_STOPPED = 'The redaction was stopped before it removed anything.';
const START_AGAIN = 'Start it again when you are ready.';

/** All the work that takes longer as a ledger grows, and that a server may be asked to do. */
export const TASKS = {
  importFile: task(
    async () => (await import('@/server/transfer/import-file')).importFile,
    IMPORT_STOPPED,
    START_AGAIN,
  ),
  importAdrs: task(
    async () => (await import('@/server/adr/import')).importAdrs,
    IMPORT_STOPPED,
    START_AGAIN,
  ),
  exportAdrs: task(
    async () => (await import('@/server/adr/write/export')).exportAdrs,
    'The export was stopped. The files that it had written are whole, and the others as they were.',
    'Export again to finish.',
  ),
  exportGoFormat: task(
    async () => (await import('@/server/transfer/export')).exportForGo,
    'The export was stopped. Nothing was written.',
    START_AGAIN,
  ),
  previewRedaction: task(
    async () => (await import('@/server/redaction/redact')).previewRedaction,
    REDACTION_STOPPED,
    START_AGAIN,
  ),
  redact: task(
    async () => (await import('./redact')).redactEverywhere,
    REDACTION_STOPPED,
    START_AGAIN,
  ),
  exchange: task(
    async () => (await import('@/server/sync/exchange')).exchange,
    'The exchange with the remote was stopped. A merge or a push is either whole or not made.',
    'Run the same command again to finish.',
  ),
};

export type TaskName = keyof typeof TASKS;
type WorkOf<Name extends TaskName> = Awaited<ReturnType<(typeof TASKS)[Name]['load']>>;
export type InputOf<Name extends TaskName> = Parameters<WorkOf<Name>>[1];
export type OutputOf<Name extends TaskName> = Awaited<ReturnType<WorkOf<Name>>>;
