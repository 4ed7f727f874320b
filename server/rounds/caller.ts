import type { Jobs } from '@/server/jobs/jobs';
import type { Caller } from '@/server/problems/caller';

/** A caller that can also start jobs. */
export interface FlowCaller extends Caller {
  jobs: Jobs;
}
