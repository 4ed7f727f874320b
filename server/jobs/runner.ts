import { randomUUID } from 'node:crypto';
import { neverStarted, runAgent } from '@/server/agents/run-agent';
import { runCheck, type CheckResult } from '@/server/agents/run-check';
import { readsFromCopy } from '@/server/agents/tools';
import type { Agent, Failure, RunResult } from '@/server/agents/types';
import type { Secrets } from '@/server/checkpoints/secrets';
import { LedgerError, messageOf } from '@/server/errors';
import { LIMIT_FIX } from '@/server/agents/tool-errors';
import type { QueuePause } from '@/server/store/generated/client';
import { writePrepared, type Preparation } from '@/server/store/prepared';
import type { Transaction } from '@/server/store/store';
import { accountOf, holdFromJob, holdOn } from './holds';
import type { Host } from './host';
import { insist } from './insist';
import { agentOrigin, jobOrigin } from './origins';
import type { Progress } from './progress';
import { beginRun, endRun, INTERRUPTED_RUN, type RunEnding, type RunRef } from './run-log';
import type { CheckPlace, FinishedRun, RunOrder } from './types';
import { keepingAnswer } from './waiting-answers';

type Recorder<T, Prepared> = (tx: Transaction, run: FinishedRun, prepared?: Prepared) => Promise<T>;
type Preparer<Prepared> = (run: FinishedRun) => Preparation<Prepared>;

export interface RunnerControls {
  /** Stops the processes that are under way. */
  stop: AbortController;
  /** Withdraws the runs that are still waiting for a slot. */
  withdraw: AbortSignal;
}

const WITHDRAWN: Failure = {
  kind: 'cancelled',
  message: 'The run was cancelled before it started.',
  fix: 'Start it again when you are ready.',
};

/** Starts one job's agents and checks, each on record before it does any work. */
export class Runner {
  constructor(
    private readonly host: Host,
    private readonly jobUid: string,
    private readonly progress: Progress,
    private readonly controls: RunnerControls,
  ) {}

  async runAgent<T, Prepared>(
    order: RunOrder,
    record: Recorder<T, Prepared>,
    prepare?: Preparer<Prepared>,
  ): Promise<{ run: FinishedRun; recorded: T }> {
    const { project, store, queue } = this.host;
    const ref = { uid: randomUUID(), jobUid: this.jobUid };

    const account = accountOf(order.agent);
    // To wait for a limit that this job has met would keep it open, and the person without a choice.
    let met: QueuePause | null = null;

    const stopWaiting = this.progress.startWaiting(ref.uid);
    const finished = await queue
      .add({
        origin: jobOrigin(this.jobUid),
        signal: this.controls.withdraw,
        heldBy: async (db) => {
          met = await holdFromJob(db, account, this.jobUid);
          return met ? null : ((await holdOn(db, account, this.jobUid))?.reason ?? null);
        },
        onHeld: (reason) => this.progress.print(`${order.agent.name} waits. ${reason}\n`),
        begin: (tx, settings) => beginRun(tx, ref, order, settings.keyless_runs_per_day, !met),
        run: async () => {
          stopWaiting();
          const result = met ? stoppedBy(met) : await this.#supervise(ref, order);
          const raw = { uid: ref.uid, ...result };
          const run = order.findSecrets ? masked(raw, await order.findSecrets()) : raw;
          const finish = (): Promise<T> => this.#finish(ref, order, run, record, prepare);
          return { run, recorded: await keepingAnswer(project, ref, run.answer, finish) };
        },
      })
      .finally(stopWaiting);
    if (finished) return finished;

    // If the database withdrew it, the work must learn of the cancellation no later than this.
    if (!this.controls.withdraw.aborted) this.controls.stop.abort();

    // It never started, so the log has no run to end, and usage none to count.
    const run = { uid: ref.uid, ...neverStarted(WITHDRAWN) };
    const origin = agentOrigin(this.jobUid, order.agent.name);
    return { run, recorded: await store.write(origin, (tx) => record(tx, run)) };
  }

  async runCheck(argv: string[], { workdir, timeoutMs, env }: CheckPlace): Promise<CheckResult> {
    const { store } = this.host;
    const check = { uid: randomUUID(), jobUid: this.jobUid, takesSlot: false };

    const result = await runCheck(argv, {
      uid: check.uid,
      workdir,
      timeoutMs,
      env,
      signal: this.controls.stop.signal,
      onOutput: (text) => this.progress.print(text),
      onSpawn: async (process) => {
        await store.writeLocal((db) => db.liveProcess.create({ data: { ...check, ...process } }));
      },
    });

    await store.writeLocal((db) => db.liveProcess.deleteMany({ where: { uid: check.uid } }));
    return result;
  }

  async #supervise(
    { uid }: RunRef,
    { agent, prompt, maxAnswerBytes }: RunOrder,
  ): Promise<RunResult> {
    const { onProgress, onUsage, end } = this.progress.startRun(uid, agent.name);
    const { signal } = this.controls.stop;

    const run = (placed: Agent): Promise<RunResult> =>
      runAgent(placed, {
        uid,
        prompt,
        maxAnswerBytes,
        signal,
        onProgress,
        onUsage,
        onSpawn: async (process) => {
          await this.host.store.writeLocalRows((db) =>
            db.liveProcess.update({ where: { uid }, data: process }),
          );
        },
      });

    try {
      if (!readsFromCopy(agent)) return await run(agent);

      const { readingInCopy } = await import('@/server/copies/reading-copy');
      const reading = { signal, onProgress: (line: string) => onProgress(`${line}\n`) };
      return await readingInCopy(this.host.project, agent, reading, run);
    } catch (error) {
      if (signal.aborted) return neverStarted(WITHDRAWN);
      const message = `${agent.name} could not be started: ${messageOf(error)}`;
      const fix = error instanceof LedgerError ? error.fix : 'Put that right and try again.';
      return neverStarted({ kind: 'failed', message, fix });
    } finally {
      end();
    }
  }

  async #finish<T, Prepared>(
    ref: RunRef,
    order: RunOrder,
    run: FinishedRun,
    record: Recorder<T, Prepared>,
    prepare?: Preparer<Prepared>,
  ): Promise<T> {
    const { store, shutdown } = this.host;
    const origin = agentOrigin(this.jobUid, order.agent.name);
    const wasShutDown =
      run.failure?.kind === 'cancelled' && this.controls.stop.signal.reason === shutdown.reason;
    const { changedFiles, notices } = await this.#compareFiles(order);
    const ending: RunEnding = {
      ...run,
      account: accountOf(order.agent),
      failure: wasShutDown ? INTERRUPTED_RUN : run.failure,
      changedFiles,
      notices: [...run.notices, ...notices],
    };

    const endAndRecord = async (tx: Transaction, prepared?: Prepared): Promise<T> => {
      await endRun(tx, ref, { ...ending, answer: run.failure ? run.answer : '' });
      return record(tx, run, prepared);
    };
    const write = (): Promise<T> =>
      prepare && !run.failure
        ? writePrepared({ store, origin }, prepare(run), endAndRecord)
        : store.write(origin, endAndRecord);

    try {
      return await insist(write, shutdown);
    } catch (error) {
      // The answer was paid for, so it stays with the run when it can be recorded nowhere else.
      await insist(() => store.write(origin, (tx) => endRun(tx, ref, ending)), shutdown);
      throw error;
    } finally {
      this.progress.forgetRun(ref.uid);
    }
  }

  async #compareFiles({
    agent,
    findChangedFiles,
  }: RunOrder): Promise<Pick<RunEnding, 'changedFiles' | 'notices'>> {
    try {
      return { changedFiles: (await findChangedFiles?.()) ?? [], notices: [] };
    } catch (error) {
      const cause = messageOf(error);
      this.progress.print(`Could not check whether ${agent.name} changed files: ${cause}\n`);
      return { changedFiles: [], notices: [`Could not check whether it changed files: ${cause}`] };
    }
  }
}

function stoppedBy({ reason: message, endsAt }: QueuePause): RunResult {
  const end = endsAt === null ? undefined : Date.parse(endsAt);
  return neverStarted({ kind: 'rateLimited', message, fix: LIMIT_FIX, endsAt: end });
}

function masked(run: FinishedRun, secrets: Secrets): FinishedRun {
  const mask = (text: string): string => secrets.mask(text);
  const { answer, messages, denials, failure } = run;
  return {
    ...run,
    answer: mask(answer),
    messages: messages.map(mask),
    denials: denials.map(mask),
    failure: failure && { ...failure, message: mask(failure.message) },
  };
}
