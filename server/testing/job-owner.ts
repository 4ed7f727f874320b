// A process of its own that starts one job and prints its id. For tests to cancel or to kill.
import type { Agent } from '@/server/agents/types';
import type { Project } from '@/server/config/project';
import { failureOf } from '@/server/jobs/failure';
import { Jobs } from '@/server/jobs/jobs';
import { jobsProjection } from '@/server/jobs/projection';
import type { JobHandler } from '@/server/jobs/types';
import { Store } from '@/server/store/store';

export interface OwnerOrder {
  project: Project;
  agent: Agent;
  problems: string[];
  writesIn?: string;
  /** Run in place of the agent. */
  check?: string[];
}

const { project, agent, check, ...request } = JSON.parse(process.argv[2] ?? '') as OwnerOrder;
const store = await Store.open(project.ledgerFile, project.trustFolder, [jobsProjection]);
const handler: JobHandler = {
  async work(job) {
    if (check) return (await job.runCheck(check, agent)).output;

    const { run } = await job.runAgent(
      { agent, stage: 'implement', prompt: 'Build it.', round: null, maxAnswerBytes: 100_000 },
      () => Promise.resolve(),
    );
    if (run.failure) throw failureOf(run);
  },
};
const jobs = new Jobs(project, store, () => Promise.resolve(handler));

const { jobId } = await jobs.start(
  { actor: 'user', authority: 'person', channel: 'cli' },
  { ...request, kind: 'implement', input: null },
);

console.log(jobId);
await jobs.settled(jobId);
await jobs.close();
await store.close();
