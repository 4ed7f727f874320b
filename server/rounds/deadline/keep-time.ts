import { setTimeout as sleep } from 'node:timers/promises';
import { readSettings } from '@/server/config/settings';
import { LedgerError, messageOf } from '@/server/errors';
import type { FlowCaller } from '../caller';
import { lapseOverdueQuestions } from './lapse';

const TICK_MS = 1000;

/**
 * For the server alone: lets questions lapse when they are due, and resumes the rounds that waited
 * for them. It keeps nothing that a restart would lose. Returns the way to stop.
 */
export function keepTime(
  ledger: Omit<FlowCaller, 'origin'>,
  onError: (error: unknown) => void,
): () => Promise<void> {
  const stop = new AbortController();
  const reported = new Set<string>();
  let looked = { state: '', nextDue: 0 };

  function report(error: unknown): void {
    const lostRace = error instanceof LedgerError && ['stale', 'busy'].includes(error.code);
    if (!lostRace && !reported.has(messageOf(error))) onError(error);
    reported.add(messageOf(error));
  }

  async function tick(): Promise<void> {
    const settings = readSettings(ledger.project);
    if (settings.question_deadline_seconds === 0) return;

    const state = JSON.stringify([await ledger.store.head(), settings]);
    if (state === looked.state && Date.now() < looked.nextDue) return;

    // Loaded late: it brings in all that runs a round, and the first page should not wait for that.
    const { problemsToResume, resumeAfterLapse } = await import('./resume');
    const nextDue = await lapseOverdueQuestions(ledger);
    for (const problem of await ledger.store.read(problemsToResume)) {
      await resumeAfterLapse(ledger, problem).catch(report);
    }
    looked = { state, nextDue };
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
