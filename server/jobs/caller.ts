import type { Project } from '@/server/config/project';
import type { Origin } from '@/server/store/event';
import type { Store } from '@/server/store/store';
import type { Jobs } from './jobs';

/** Who is acting, on which ledger, for a command that starts a job. */
export interface JobCaller {
  project: Project;
  store: Store;
  jobs: Jobs;
  origin: Origin;
}
