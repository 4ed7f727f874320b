import { setImmediate as nextTurn } from 'node:timers/promises';
import { Pending } from '@/server/jobs/pending';
import type { Caller } from '@/server/problems/caller';
import { perform } from './perform';
import type { InputOf, OutputOf, TaskName } from './tasks';
import { paced, underWay, type Control } from './under-way';

/** Set while this process is a server. */
let serving: { closing: AbortSignal; pending: Pending } | undefined;

/**
 * Does a task. A server gives it a thread, because one SQLite statement or one file's parsing can
 * take seconds. A command has nobody else to answer, and saves itself the thread's start.
 */
export function runLong<Name extends TaskName>(
  caller: Caller,
  name: Name,
  input: InputOf<Name>,
  { workId, signal }: Control = {},
): Promise<OutputOf<Name>> {
  if (!serving) return paced({ workId, signal }, (pace) => perform(caller, name, input, pace));

  const { project, store, origin } = caller;
  const stop = AbortSignal.any(signal ? [signal, serving.closing] : [serving.closing]);
  const work = underWay({ workId, signal: stop }, async (stopping, report) => {
    const { performInThread } = await import('./thread');
    return store.lentTo(performInThread({ project, origin, name, input }, store, stopping, report));
  });
  return serving.pending.add(work) as Promise<OutputOf<Name>>;
}

/** For a server. Returns the way to stop what can be stopped, and wait for what must finish. */
export function keepLongWorkAside(): () => Promise<void> {
  const closing = new AbortController();
  const pending = new Pending();
  serving = { closing: closing.signal, pending };

  return async () => {
    closing.abort();
    await pending.drain();
    // For the answers to be written.
    await nextTurn();
  };
}
