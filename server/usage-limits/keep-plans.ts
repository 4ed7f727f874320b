import type { JobCaller } from '@/server/jobs/caller';
import { everySecond } from '@/server/ticking';
import { dueRuns, goOnIfDue } from './go-on';

/**
 * For the server: goes on with what the person has put off until a limit ends. It looks at the clock
 * and the ledger each time, so neither sleep nor a restart loses a plan. Returns the way to stop.
 */
export function keepPlans(
  ledger: Omit<JobCaller, 'origin'>,
  onError: (error: unknown) => void,
): () => Promise<void> {
  return everySecond(async () => {
    for (const runId of await ledger.store.readRows(dueRuns)) await goOnIfDue(ledger, runId);
  }, onError);
}
