import type { JobKind, JobOutcome } from '@/machines/job/events';
import type { CheckResult } from '@/server/agents/run-check';
import type { Agent, RunResult } from '@/server/agents/types';
import type { Secrets } from '@/server/checkpoints/secrets';
import type { Project } from '@/server/config/project';
import type { Origin } from '@/server/store/event';
import type { Preparation } from '@/server/store/prepared';
import type { RowsTransaction, Store, Transaction } from '@/server/store/store';

export type Stage = 'propose' | 'analyse' | 'review' | 'finalise' | 'implement' | 'compare';

export interface JobRef {
  uid: string;
  kind: JobKind;
  /** The uids of the problems that it works on. */
  problems: string[];
}

/** One request, as plain data. The handler of its kind says what is done with it. */
export interface JobRequest<Input = unknown> {
  kind: JobKind;
  problems: string[];
  /** Set on a review, which may run beside other reviewers' on the same problem. */
  reviewer?: string;
  /** That reviewer's reviews which are under way, and for which it will wait. */
  follows?: string[];
  /** What is needed to ask for it again, and is in no event. It stays on this machine. */
  toRepeat?: object;
  /** The folder that it may change. No other job may write in, above or below it meanwhile. */
  writesIn?: string;
  /** False for work that starts no agent, which the daily cap and a paused queue do not concern. */
  runsAgents?: boolean;
  /** Agents, settings and texts as they were when it was asked for, whatever is configured later. */
  input: Input;
}

export interface RunningJob extends JobRef {
  project: Project;
  store: Store;
  /** Whoever asked for it. */
  askedBy: Origin;
  /** Aborted on cancel and on shutdown. */
  signal: AbortSignal;
  /** For what the job itself writes: authority `dlg`, channel `job`, correlated with the job. */
  origin: Origin;
  /** One line on what it is doing now, such as "Round 2 of 3: reviewing". */
  setPhase: (phase: string) => void;
  /** Appends to the job's live output. */
  print: (text: string) => void;
  /**
   * Waits for a queue slot and runs one agent. Whatever the outcome, `record` runs in the
   * transaction that ends the run, with that agent as its origin, so paid output is never lost.
   * What is slow to make of an answer belongs in `prepare`, which a failed run skips.
   * An agent's failure is returned, not thrown.
   */
  runAgent: <T, Prepared>(
    order: RunOrder,
    record: (tx: Transaction, run: FinishedRun, prepared?: Prepared) => Promise<T>,
    prepare?: (run: FinishedRun) => Preparation<Prepared>,
  ) => Promise<{ run: FinishedRun; recorded: T }>;
  /** Runs a check in the same supervised way, so that cancel and recovery reach it too. */
  runCheck: (argv: string[], place: CheckPlace) => Promise<CheckResult>;
}

export type CheckPlace = Pick<Agent, 'workdir' | 'timeoutMs' | 'env'>;

export interface RunOrder {
  agent: Agent;
  stage: Stage;
  prompt: string;
  /** The round of the debate that its usage counts towards; null outside the debate. */
  round: number | null;
  maxAnswerBytes: number;
  /** Runs after the agent has stopped. Returns the files that a read-only run changed. */
  findChangedFiles?: () => Promise<string[]>;
  /** Runs after the agent has stopped. They are masked in all that it said. */
  findSecrets?: () => Promise<Secrets>;
}

export interface FinishedRun extends RunResult {
  uid: string;
}

/** One kind of job. The last two must work in any process, since recovery calls them too. */
export interface JobHandler<Input = never> {
  /** In the transaction that queues the job. If it throws, there is no job. */
  onQueued?: (tx: RowsTransaction, job: JobRef, input: Input) => Promise<void>;
  /** Resolves to a sentence on how it ended, if there is more to say than "done". */
  work: (job: RunningJob, input: Input) => Promise<string | void>;
  /** Before an orphaned job is marked interrupted, once its processes have been stopped. */
  onOrphaned?: (ledger: { project: Project; store: Store }, job: JobRef) => Promise<void>;
  /** In the transaction that ends the job, however it ended. */
  onEnded?: (tx: Transaction, job: JobRef, outcome: JobOutcome) => Promise<void>;
}

/** Loads a kind's handler. Every command opens the jobs, and few run one. */
export type HandlerOf = (kind: JobKind) => Promise<JobHandler>;
