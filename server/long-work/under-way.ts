import { LedgerError } from '@/server/errors';
import { Pace, type Progress } from '@/server/store/pace';

export interface Control {
  /** Made up by the caller, who can then follow the work and stop it. */
  workId?: string;
  signal?: AbortSignal;
}

/** What the caller of long work can do while it waits for the answer. */
interface Handle {
  progress: Progress | null;
  stop: () => void;
}

const handles = new Map<string, Handle>();

export function handleOf(workId: string): Handle | undefined {
  return handles.get(workId);
}

/** While `work` lasts, this process has a handle on it. */
export async function underWay<T>(
  { workId, signal }: Control,
  work: (signal: AbortSignal, report: (progress: Progress) => void) => Promise<T>,
): Promise<T> {
  const stopping = new AbortController();
  const handle: Handle = { progress: null, stop: () => stopping.abort() };
  const either = AbortSignal.any(signal ? [signal, stopping.signal] : [stopping.signal]);

  if (workId) handles.set(workId, handle);
  try {
    return await work(either, (progress) => (handle.progress = progress));
  } finally {
    if (workId) handles.delete(workId);
  }
}

/** For work that is done in this thread. */
export function paced<T>(control: Control, work: (pace: Pace) => Promise<T>): Promise<T> {
  return underWay(control, (signal, report) => work(new Pace(signal, report)));
}

/** On its way up, the order to stop may have been taken for a fault of a file or of git. */
export async function sayingIfStopped<T>(
  pace: Pace,
  [message, fix]: [string, string],
  work: () => Promise<T>,
): Promise<T> {
  try {
    return await work();
  } catch (error) {
    throw pace.isStopped ? new LedgerError('stopped', message, fix) : error;
  }
}
