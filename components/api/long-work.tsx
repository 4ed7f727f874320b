import { useEffect, useRef, useState, type ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { toastError, toastSuccess, toastUnderWay, toastWarning } from '@/components/ui/toast';
import { useTRPCClient, type LedgerClient, type RouterOutputs } from './trpc';

const POLL_MS = 250;

/** What becomes of work whose dialog goes: a preview stops, and a change goes on in a toast. */
type IfClosed<T> =
  | 'stop'
  | {
      done?: string;
      /** What the dialog would have asked about. */ leftOver?: (result: T) => string | false;
    };

export interface LongWork {
  /** Makes a call that takes a `workId`. The call's own answer says what a stop has left. */
  follow: <T>(call: (workId: string) => Promise<T>, ifClosed: IfClosed<T>) => Promise<T>;
  /** While work is under way, the footer's progress and its Cancel button. */
  controls: ReactNode;
}

interface Run {
  workId: string;
  progress: RouterOutputs['longWork']['progress'];
  isStopping: boolean;
  isOver: boolean;
}

export function useLongWork(): LongWork {
  const client = useTRPCClient();
  const [shown, setShown] = useState<Run | null>(null);
  const current = useRef<Run | null>(null);
  const isMounted = useRef(true);

  useEffect(() => {
    isMounted.current = true;
    return () => void (isMounted.current = false);
  }, []);

  async function follow<T>(
    call: (workId: string) => Promise<T>,
    ifClosed: IfClosed<T>,
  ): Promise<T> {
    // A second press must repeat the same call, which is then sent once.
    if (current.current) return call(current.current.workId);

    const run: Run = {
      workId: crypto.randomUUID(),
      progress: null,
      isStopping: false,
      isOver: false,
    };
    let dismiss: (() => void) | undefined;
    current.current = run;
    setShown({ ...run });

    void watch(client, run, () => {
      if (isMounted.current) setShown({ ...run });
      else if (ifClosed === 'stop') run.isStopping = true;
      else
        dismiss = toastUnderWay(
          run.workId,
          wordsFor(run),
          canStop(run) ? () => (run.isStopping = true) : undefined,
        );
    });

    try {
      const result = await call(run.workId);
      if (!isMounted.current && ifClosed !== 'stop') {
        const leftOver = ifClosed.leftOver?.(result);
        if (leftOver) toastWarning(leftOver);
        else if (ifClosed.done) toastSuccess(ifClosed.done);
      }
      return result;
    } catch (error) {
      if (!isMounted.current && ifClosed !== 'stop') toastError(error);
      throw error;
    } finally {
      run.isOver = true;
      current.current = null;
      setShown(null);
      dismiss?.();
    }
  }

  function stop(): void {
    if (!current.current) return;
    current.current.isStopping = true;
    setShown({ ...current.current });
    client.longWork.stop.mutate({ workId: current.current.workId }).catch(() => undefined);
  }

  return { follow, controls: shown && <Controls run={shown} onStop={stop} /> };
}

async function watch({ longWork }: LedgerClient, run: Run, onNews: () => void): Promise<void> {
  const { workId } = run;
  while (!run.isOver) {
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    try {
      // At each look, because the first order may get there before the work does.
      if (run.isStopping && !run.isOver) await longWork.stop.mutate({ workId });
      if (!run.isOver) run.progress = (await longWork.progress.query({ workId })) ?? run.progress;
    } catch {
      // If the server has gone, the call itself says so.
    }
    if (!run.isOver) onNews();
  }
}

function Controls({ run, onStop }: { run: Run; onStop: () => void }): ReactNode {
  const { done = 0, total } = run.progress ?? {};

  return (
    <>
      <div className="min-w-40 flex-1 space-y-1.5 pr-2">
        <p className="text-muted truncate text-xs tabular-nums">{wordsFor(run)}</p>
        <div
          role="progressbar"
          aria-label={run.progress?.doing ?? 'Starting'}
          aria-valuenow={total ? done : undefined}
          aria-valuemax={total}
          className="bg-selected h-1 overflow-hidden rounded-full"
        >
          <div
            className={
              total
                ? 'bg-accent-solid h-full'
                : 'bg-accent-solid/40 h-full motion-safe:animate-pulse'
            }
            style={{ width: `${total ? (100 * done) / total : 100}%` }}
          />
        </div>
      </div>
      <Button pending={run.isStopping && canStop(run)} disabled={!canStop(run)} onClick={onStop}>
        Cancel
      </Button>
    </>
  );
}

function canStop({ progress }: Run): boolean {
  return progress?.canStop ?? true;
}

function wordsFor(run: Run): string {
  if (run.isStopping && canStop(run)) return 'Stopping…';
  const words = run.progress?.inWords ?? 'Starting…';
  return canStop(run) ? words : `${words} (it must finish now)`;
}
