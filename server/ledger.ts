import path from 'node:path';
import type { JobKind } from '@/machines/job/events';
import { bundlesProjection } from '@/server/bundles/projection';
import { callBackFrom } from './call-backs/listen';
import { keepPrivate } from './config/privacy';
import type { Project } from './config/project';
import { logConflictsProjection, problemConflictsProjection } from './conflicts/projection';
import { debateProjection } from './debate/projection';
import { sendingProjection } from '@/server/sending/projection';
import { Jobs } from './jobs/jobs';
import { jobsProjection } from './jobs/projection';
import type { JobHandler } from './jobs/types';
import { Dispatcher } from './rounds/cycle/dispatcher';
import { cycleProjection } from './rounds/cycle/projection';
import { driftProjection } from './memory/drift/events';
import { problemPathsProjection, recordPathsProjection } from './memory/governed/projection';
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
  dispatcher: Dispatcher;
  /** Stops this process's agents, and marks their jobs as interrupted. */
  close: () => Promise<void>;
}

const projections = [
  jobsProjection,
  problemsProjection,
  debateProjection,
  cycleProjection,
  sendingProjection,
  workLogsProjection,
  bundlesProjection,
  recordsProjection,
  problemMemoryProjection,
  problemPathsProjection,
  recordPathsProjection,
  driftProjection,
  problemSearchProjection,
  recordSearchProjection,
  problemConflictsProjection,
  logConflictsProjection,
];

const handlers: Record<JobKind, () => Promise<JobHandler>> = {
  analyse: async () => (await import('./rounds/primary')).turnHandler,
  finalise: async () => (await import('./rounds/primary')).turnHandler,
  review: async () => (await import('./rounds/review')).reviewHandler,
  cycle: async () => (await import('./rounds/cycle/job')).cycleHandler,
  implement: async () => (await import('./sending/implement')).implementHandler,
  compare: async () => (await import('./sending/review')).workReviewHandler,
  apply: async () => (await import('./sending/merge-job')).mergeHandler,
  revert: async () => (await import('./sending/merge-job')).mergeHandler,
};

/** The file alone: nothing that is appended to it starts a job. */
export function openStore(project: Project): Promise<Store> {
  return Store.open(project.ledgerFile, path.join(project.trustFolder, 'backups'), projections);
}

/** Opens a project's ledger, creating the file if there is none. */
export async function openLedger(project: Project): Promise<Ledger> {
  const store = await openStore(project);
  if (project.moves.length > 0) {
    await (await import('./sending/follow-moves')).followMoves(store, project.moves);
  }
  keepPrivate(project);
  const jobs = new Jobs(project, store, (kind) => handlers[kind]());
  const dispatcher = new Dispatcher({ project, store, jobs });
  const calledBack = callBackFrom({ project, store, dispatcher });

  return {
    project,
    store,
    jobs,
    dispatcher,
    async close() {
      await jobs.close();
      await calledBack();
      await store.close();
    },
  };
}
