import { setTimeout as sleep } from 'node:timers/promises';
import { readSettings } from '@/server/config/settings';
import { messageOf } from '@/server/errors';
import type { Caller } from '@/server/problems/caller';
import { lapseOverdueQuestions } from './lapse';

const TICK_MS = 1000;

/**
 * For the server alone: lets questions lapse when they are due.
 * It keeps nothing that a restart would lose. Returns the way to stop.
 */
export function keepTime(
  ledger: Omit<Caller, 'origin'>,
  onError: (error: unknown) => void,
): () => Promise<void> {
  const stop = new AbortController();
  const reported = new Set<string>();
  let looked = { state: '', nextDue: 0 };

  function report(error: unknown): void {
    if (!reported.has(messageOf(error))) onError(error);
    reported.add(messageOf(error));
  }

  async function tick(): Promise<void> {
    const settings = readSettings(ledger.project);
    if (settings.question_deadline_seconds === 0) return;

    const state = JSON.stringify([await ledger.store.head(), settings]);
    if (state === looked.state && Date.now() < looked.nextDue) return;

    looked = { state, nextDue: await lapseOverdueQuestions(ledger) };
  }

  async function loop(): Promise<void> {
    while (!stop.signal.aborted) {
      await tick().catch(report);
      await sleep(TICK_MS, undefined, { signal: stop.signal }).catch(() => undefined);
    }
  }

  const looping = loop();
  return () => {
    stop.abort();
    return looping;
  };
}
