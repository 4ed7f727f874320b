import path from 'node:path';
import { bundlesProjection } from '@/server/bundles/projection';
import type { Project } from './config/project';
import { debateProjection } from './debate/projection';
import { primaryHandler } from '@/server/rounds/end-turn';
import { implementHandler, revertHandler } from '@/server/sending/handlers';
import { sendingProjection } from '@/server/sending/projection';
import { Jobs } from './jobs/jobs';
import { jobsProjection } from './jobs/projection';
import type { JobHandlers } from './jobs/types';
import { driftProjection } from './memory/drift/events';
import { problemMemoryProjection } from './memory/problem-projection';
import { recordsProjection } from './memory/projection';
import { problemsProjection } from './problems/projection';
import { problemSearchProjection } from './search/projection';
import { recordSearchProjection } from './search/record-projection';
import { Store } from './store/store';
import { workLogsProjection } from './worklogs/projection';

export interface Ledger {
  project: Project;
  store: Store;
  jobs: Jobs;
  /** Stops this process's agents, and marks their jobs as interrupted. */
  close: () => Promise<void>;
}

const projections = [
  jobsProjection,
  problemsProjection,
  debateProjection,
  sendingProjection,
  workLogsProjection,
  bundlesProjection,
  recordsProjection,
  problemMemoryProjection,
  driftProjection,
  problemSearchProjection,
  recordSearchProjection,
];

/** Opens a project's ledger, creating the file if there is none. */
export async function openLedger(project: Project): Promise<Ledger> {
  const backupFolder = path.join(project.trustFolder, 'backups');
  const store = await Store.open(project.ledgerFile, backupFolder, projections);

  const handlers: JobHandlers = {
    analyse: primaryHandler,
    finalise: primaryHandler,
    cycle: primaryHandler,
    implement: implementHandler(project, store),
    revert: revertHandler(project, store),
  };
  const jobs = new Jobs(project, store, handlers);

  return {
    project,
    store,
    jobs,
    async close() {
      await jobs.close();
      await store.close();
    },
  };
}
