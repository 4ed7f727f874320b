import { accessSync, constants, existsSync, mkdirSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Project } from '@/server/config/project';
import { LedgerError, messageOf } from '@/server/errors';
import { purgeDeleted } from '@/server/store/purge';
import { storageFaultOf } from '@/server/store/storage-errors';
import type { Store } from '@/server/store/store';
import { spareFileOf } from './catalogue';
import { Spare } from './spare';

const POLL_MS = 1_000;
const RETRY_MS = 25;

/**
 * Has the spare log take this process's writes before they are acknowledged, and soon any that were
 * made in a sandbox. A failure is told once, and fails no write. Returns the way to stop.
 */
export function keepSpare(
  project: Project,
  store: Pick<Store, 'onAppend' | 'isLent'>,
  onError: (error: unknown) => void,
): () => void {
  if (isOutOfReach(project)) return () => undefined;

  const spare = new Spare(project);
  let failures = 0;

  function catchUp(): void {
    // Processes that race to create the spare can be turned away once, without any wait.
    for (let attempt = 0; attempt < 2; attempt++) {
      try {
        spare.catchUp();
        failures = 0;
        return;
      } catch (error) {
        if (++failures === 2) onError(notKept(project, error));
      }
    }
  }

  /** Waiting for a thread's use of the spare, or doing its part, would hold up every read. */
  async function catchUpInTurn(): Promise<void> {
    while (store.isLent && !isStopped && spare.isOccupied()) await sleep(RETRY_MS);
    if (!isStopped) catchUp();
  }

  // A thread copies what it has written itself, which may be much.
  const timer = setInterval(() => store.isLent || catchUp(), POLL_MS).unref();
  const stopListening = store.onAppend(catchUpInTurn);
  let isStopped = false;

  return () => {
    if (isStopped) return;
    isStopped = true;
    clearInterval(timer);
    stopListening();
    catchUp();
    spare.close();
  };
}

/** For a ledger that no keeper has open. */
export function catchUpSpare(project: Project): void {
  withSpare(project, (spare) => spare.catchUp());
}

/** For a write of which no keeper hears. A keeper tries again, and tells of a failure. */
export function tryCatchingUp(project: Project, { create = false } = {}): void {
  try {
    if (create || existsSync(spareFileOf(project))) catchUpSpare(project);
  } catch {
    // The write itself has succeeded.
  }
}

/** Takes out of the spare log, and out of its bytes, whatever a redaction took out of the ledger. */
export async function redactSpare(project: Project): Promise<void> {
  if (!existsSync(spareFileOf(project))) return;

  withSpare(project, (spare) => {
    spare.retireIfDamaged();
    spare.catchUp({ afterRedaction: true });
  });
  await purgeDeleted(spareFileOf(project));
}

function withSpare(project: Project, work: (spare: Spare) => void): void {
  const spare = new Spare(project);
  try {
    work(spare);
  } catch (error) {
    throw notKept(project, error);
  } finally {
    spare.close();
  }
}

/** In an agent's sandbox the trust folder is read-only, and that is no fault. */
function isOutOfReach({ trustFolder }: Project): boolean {
  try {
    mkdirSync(trustFolder, { recursive: true, mode: 0o700 });
    accessSync(trustFolder, constants.W_OK);
    return false;
  } catch {
    return true;
  }
}

function notKept(project: Project, error: unknown): LedgerError {
  const file = spareFileOf(project);
  const fault = storageFaultOf(error, file);
  return new LedgerError(
    'storage_failed',
    `The ledger could not be copied to its spare log, ${file}: ${fault?.cause ?? messageOf(error)}.`,
    fault?.fix ?? 'Check that its folder is writable and that its disk has room.',
    { cause: error },
  );
}
