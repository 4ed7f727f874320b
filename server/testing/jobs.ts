import { expect, onTestFinished, vi } from 'vitest';
import type { JobKind } from '@/machines/job/events';
import type { Agent } from '@/server/agents/types';
import type { Project } from '@/server/config/project';
import { problemsProjection } from '@/server/problems/projection';
import { createProblem } from '@/server/problems/tree';
import { viewJob, type JobView } from '@/server/jobs/job-views';
import { failureOf } from '@/server/jobs/failure';
import { Jobs } from '@/server/jobs/jobs';
import { jobsProjection } from '@/server/jobs/projection';
import { problemUidOf } from '@/server/jobs/queries';
import type { JobHandler, JobRequest, RunOrder } from '@/server/jobs/types';
import type { Origin } from '@/server/store/event';
import { Store } from '@/server/store/store';
import { tempFolder, tempProject } from './folders';
import { scriptedAgent, type ScriptedAgent, type ScriptRule } from './scripted-agent';
import { writeSettings } from './settings';

export const PERSON: Origin = { actor: 'user', authority: 'person', channel: 'web', key: 'test' };
export const KEYLESS: Origin = { actor: 'agent', authority: 'agent', channel: 'cli' };

/** A request that brings its own handler, so that a test can say in place what its job does. */
type Scripted = Omit<JobRequest, 'input'> & Pick<JobHandler<unknown>, 'work' | 'onQueued'>;

export interface JobsBench {
  start: (origin: Origin, request: Scripted) => Promise<{ jobId: string }>;
  project: Project;
  store: Store;
  jobs: Jobs;
  /** Creates a problem and returns its uid. */
  problem: (title?: string) => Promise<string>;
  agent: (rule: ScriptRule, name?: string) => Agent & { script: ScriptedAgent };
  /** Starts a job that runs one agent and fails if that does. Returns its id. */
  run: (agent: Agent, request?: Partial<Scripted>, origin?: Origin) => Promise<string>;
  view: (jobId: string) => Promise<JobView>;
  /** Waits until a job looks like this. */
  until: (jobId: string, expected: object) => Promise<void>;
}

/** A real ledger with jobs, but with none of the flows that use them. */
export async function jobsBench(
  settings: object = {},
  handlers: Partial<Record<JobKind, Partial<JobHandler>>> = {},
): Promise<JobsBench> {
  const project = tempProject();
  writeSettings(project, 'project', settings);

  const projections = [problemsProjection, jobsProjection];
  const store = await Store.open(project.ledgerFile, project.trustFolder, projections);
  const scripted: JobHandler<Scripted> = {
    onQueued: async (tx, job, { onQueued }) => onQueued?.(tx, job, null),
    work: (job, { work }) => work(job, null),
  };
  const jobs = new Jobs(project, store, (kind) =>
    Promise.resolve({ ...scripted, ...handlers[kind] }),
  );
  const start: JobsBench['start'] = (origin, request) =>
    jobs.start(origin, { ...request, input: request });
  onTestFinished(() => jobs.close().then(() => store.close()));

  const view = (jobId: string): Promise<JobView> => store.read((db) => viewJob(db, jobId));

  return {
    project,
    store,
    jobs,
    view,
    start,
    until: (jobId, expected) =>
      eventually(async () => expect(await view(jobId)).toMatchObject(expected)),

    problem: (title = 'A problem') =>
      store.write(PERSON, async (tx) => {
        const { problemId } = await createProblem(tx, { title, context: '' });
        return problemUidOf(tx.db, problemId);
      }),

    agent(rule, name = 'claude') {
      const script = scriptedAgent(tempFolder(), name, [rule]);
      const tool = name === 'claude' || name === 'codex' ? name : 'command';
      return {
        name,
        tool,
        argv: script.argv,
        model: null,
        workdir: project.root,
        timeoutMs: 100_000,
        script,
      };
    },

    async run(agent, request = {}, origin = PERSON) {
      const { jobId } = await start(origin, {
        kind: 'analyse',
        problems: [],
        async work(job) {
          const { run } = await job.runAgent(orderFor(agent), recordNothing);
          if (run.failure) throw failureOf(run);
        },
        ...request,
      });
      return jobId;
    },
  };
}

export function orderFor(agent: Agent, changes: Partial<RunOrder> = {}): RunOrder {
  return {
    agent,
    stage: 'analyse',
    prompt: 'Think.',
    round: 1,
    maxAnswerBytes: 100_000,
    ...changes,
  };
}

export function recordNothing(): Promise<void> {
  return Promise.resolve();
}

export function eventually<T>(check: () => T | Promise<T>): Promise<T> {
  return vi.waitFor(check, { timeout: 60_000, interval: 50 });
}
