import { once } from 'node:events';
import { isMainThread, parentPort, Worker, workerData } from 'node:worker_threads';
import { inspectLog, type LogInspection } from '@/server/verify/inspect';
import type { Project } from '@/server/config/project';
import { LedgerError } from '@/server/errors';

// The thread runs this same file, which the build makes a chunk because it comes by `import()`.

type Answer =
  { inspection: LogInspection } | { refusal: ConstructorParameters<typeof LedgerError> };

export async function inspectLogInThread(
  project: Project,
  signal: AbortSignal,
): Promise<LogInspection> {
  const thread = new Worker(new URL(import.meta.url), { workerData: project, execArgv: [] });
  // It only reads, so one that is no longer wanted can end with the process.
  const [answer] = (await once(thread, 'message', { signal }).finally(() => thread.unref())) as [
    Answer,
  ];

  if ('refusal' in answer) throw new LedgerError(...answer.refusal);
  return answer.inspection;
}

/** An error would lose its code and its fix on the way. */
async function answerFor(project: Project): Promise<Answer> {
  try {
    return { inspection: await inspectLog(project) };
  } catch (error) {
    if (!(error instanceof LedgerError)) throw error;
    return { refusal: [error.code, error.message, error.fix] };
  }
}

if (!isMainThread) {
  void answerFor(workerData as Project).then((answer) => parentPort?.postMessage(answer));
}
