import { readSettings } from '@/server/config/settings';
import type { Caller } from '@/server/problems/caller';
import { everySecond } from '@/server/ticking';
import { lapseOverdueQuestions } from './lapse';

/**
 * For the server alone: lets questions lapse when they are due.
 * It keeps nothing that a restart would lose. Returns the way to stop.
 */
export function keepTime(
  ledger: Omit<Caller, 'origin'>,
  onError: (error: unknown) => void,
): () => Promise<void> {
  let looked = { state: '', nextDue: 0 };

  async function tick(): Promise<void> {
    const settings = readSettings(ledger.project);
    if (settings.question_deadline_seconds === 0) return;

    const state = JSON.stringify([await ledger.store.head(), settings]);
    if (state === looked.state && Date.now() < looked.nextDue) return;

    looked = { state, nextDue: await lapseOverdueQuestions(ledger) };
  }

  return everySecond(tick, onError);
}
