import { once } from 'node:events';
import { isMainThread, parentPort, Worker, workerData } from 'node:worker_threads';
import { inspectLog, type LogInspection } from '@/server/verify/inspect';
import type { Project } from '@/server/config/project';
import { LedgerError } from '@/server/errors';

// The thread runs this same file, which the build makes a chunk because it comes by `import()`.

type Answer =
  { inspection: LogInspection } | { refusal: ConstructorParameters<typeof LedgerError> };

interface Order {
  project: Project;
  /** Shared memory, because the thread is too busy to take a message. */
  isStopped: Int32Array;
}

/** A thread that is ended from outside while it is in SQLite aborts the process, so it is asked. */
export async function inspectLogInThread(
  project: Project,
  signal: AbortSignal,
): Promise<LogInspection> {
  const isStopped = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
  signal.throwIfAborted();
  signal.addEventListener('abort', () => Atomics.store(isStopped, 0, 1));

  const order: Order = { project, isStopped };
  const thread = new Worker(new URL(import.meta.url), { workerData: order, execArgv: [] });
  const [answer] = (await once(thread, 'message')) as [Answer];

  if ('refusal' in answer) throw new LedgerError(...answer.refusal);
  return answer.inspection;
}

/** An error would lose its code and its fix on the way. */
async function answerFor({ project, isStopped }: Order): Promise<Answer> {
  const heed = (): void => {
    if (Atomics.load(isStopped, 0)) throw new LedgerError('stopped', 'The check was stopped.', '');
  };

  try {
    return { inspection: await inspectLog(project, heed) };
  } catch (error) {
    if (!(error instanceof LedgerError)) throw error;
    return { refusal: [error.code, error.message, error.fix] };
  }
}

if (!isMainThread) {
  void answerFor(workerData as Order).then((answer) => parentPort?.postMessage(answer));
}
