import type { Project } from '@/server/config/project';
import { jobOrigin } from '@/server/jobs/origins';
import type { JobHandler } from '@/server/jobs/types';
import type { Store } from '@/server/store/store';
import { appendToEach, batchOfJob } from './batch';
import { sendingEnded } from './events';

// Every command opens the ledger with these, so what only recovery needs is loaded late.

export function implementHandler(project: Project, store: Store): JobHandler {
  return {
    async onOrphaned(job) {
      const batch = await store.read((db) => batchOfJob(db, job.uid));
      if (!batch) return;

      const { recordChanges } = await import('./changes');
      await recordChanges({ project, store, origin: jobOrigin(job.uid) }, batch[0].number);
    },

    async onEnded(tx, job, ending) {
      const batch = await batchOfJob(tx.db, job.uid);
      if (!batch || batch[0].outcome !== null) return;

      // Once the agent has finished, the work is there, whatever then happens to the checks.
      const outcome = ending === 'done' || batch[0].agentSucceeded ? 'sent' : ending;
      await appendToEach(tx, batch, sendingEnded, { data: { outcome } });
    },
  };
}

export function revertHandler(project: Project, store: Store): JobHandler {
  return {
    async onOrphaned() {
      const { finishInterruptedReverts } = await import('./record-revert');
      await finishInterruptedReverts({ project, store });
    },
  };
}
