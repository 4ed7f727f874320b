import { on } from 'node:events';
import { existsSync } from 'node:fs';
import {
  isMainThread,
  parentPort,
  Worker,
  workerData,
  type MessagePort,
} from 'node:worker_threads';
import { tryCatchingUp } from '@/server/backups/spare-keeper';
import type { Project } from '@/server/config/project';
import { explanationOf, LedgerError, messageOf } from '@/server/errors';
import { openStore } from '@/server/ledger';
import { onRedactionMade, rememberRedaction, type Made } from '@/server/redaction/latest';
import type { LoggedEvent, Origin } from '@/server/store/event';
import { Pace, type Progress } from '@/server/store/pace';
import type { Store } from '@/server/store/store';
import { perform } from './perform';
import type { TaskName } from './tasks';

// The thread runs this same file, which the build makes a chunk because it comes by `import()`.

interface Order {
  project: Project;
  origin: Origin;
  name: TaskName;
  input: unknown;
}

type Message =
  | { progress: Progress }
  | { appended: LoggedEvent[] }
  | { redacted: Made }
  | { result: unknown }
  /** An error would lose its code and its fix on the way. */
  | { refusal: ConstructorParameters<typeof LedgerError> };

/** Whoever listens to `store` hears of the thread's commits as of its own. */
export async function performInThread(
  order: Order,
  store: Store,
  signal: AbortSignal,
  report: (progress: Progress) => void,
): Promise<unknown> {
  const thread = new Worker(ownFile(), { workerData: order, execArgv: [] });
  // Never terminated: ending a thread while it is in SQLite aborts the process.
  const stop = (): void => thread.postMessage('stop');
  if (signal.aborted) stop();
  signal.addEventListener('abort', stop);

  try {
    for await (const each of on(thread, 'message', { close: ['exit'] })) {
      const [message] = each as [Message];
      if ('progress' in message) report(message.progress);
      if ('appended' in message) store.announce(message.appended).catch(() => undefined);
      if ('redacted' in message) rememberRedaction(order.project, message.redacted);
      if ('refusal' in message) throw new LedgerError(...message.refusal);
      if ('result' in message) return message.result;
    }
    throw new Error('it gave no answer');
  } catch (error) {
    if (error instanceof LedgerError) throw error;
    // A redaction, for one, may have left the ledger and not yet its copies.
    throw new LedgerError(
      'storage_failed',
      `The work ended unexpectedly, and may be done only in part: ${messageOf(error)}`,
      'Run it again, which finishes it.',
      { cause: error },
    );
  } finally {
    signal.removeEventListener('abort', stop);
  }
}

function ownFile(): URL {
  const file = new URL(import.meta.url);
  if (existsSync(file)) return file;

  throw new LedgerError(
    'unavailable',
    'Decision Ledger was updated or moved since its server started. Nothing was changed.',
    'Restart the server, and try again.',
  );
}

async function serve(port: MessagePort, { project, origin, name, input }: Order): Promise<void> {
  const send = (message: Message): void => port.postMessage(message);
  const stopping = new AbortController();
  const pace = new Pace(stopping.signal, (progress) => send({ progress }));
  port.on('message', () => stopping.abort());
  onRedactionMade((redacted) => send({ redacted }));

  try {
    const store = await openStore(project);
    store.onAppend((events) => {
      // Here, so that the server's own keeper finds nothing left to copy.
      tryCatchingUp(project, { create: true });
      // No listener reads a text, and copying them all would hold the server up.
      send({ appended: events.map((event) => ({ ...event, texts: {} })) });
    });
    const work = perform({ project, store, origin }, name, input as never, pace);
    send({ result: await work.finally(() => store.close()) });
  } catch (error) {
    const explained = explanationOf(error);
    if (!explained) throw error;
    send({ refusal: [explained.code, explained.message, explained.fix] });
  } finally {
    port.unref();
  }
}

if (!isMainThread && parentPort) void serve(parentPort, workerData as Order);
