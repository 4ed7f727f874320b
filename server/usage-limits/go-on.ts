import { mkdir } from 'node:fs/promises';
import path from 'node:path';
import { sameName } from '@/server/config/reviewer-names';
import { readSettings } from '@/server/config/settings';
import { LedgerError } from '@/server/errors';
import type { JobCaller } from '@/server/jobs/caller';
import { toLedgerError } from '@/server/jobs/ending';
import { withFileLock } from '@/server/store/file-lock';
import type { Rows } from '@/server/store/rows';
import { listed } from '@/server/wording';
import { isLeftToDo, limitedRunOf, type LimitedRun } from './limited-run';
import { newPlan, planOf, standingPlan, type Plan } from './plan';
import { repeat } from './repeat';
import { standInsFor } from './stand-ins';

type Ledger = Omit<JobCaller, 'origin'>;

const CUT_SHORT: Plan = {
  state: 'refused',
  cause: 'Decision Ledger stopped just as it was going on.',
  fix: 'Start it again.',
};

/** Asks for the run's work again now: of the same agent, or of a stand-in. */
export function goOnNow(
  caller: JobCaller,
  { runId, agent }: { runId: string; agent?: string },
): Promise<{ jobId: string }> {
  return inTurn(caller, async () => {
    const limited = await caller.store.readRows((db) => requireLeftToDo(db, runId));
    return start(caller, limited, await requireAgent(caller, limited, agent));
  });
}

/** Has the run's work asked for again when its limit ends, on the caller's authority; or no longer. */
export function goOnLater(
  caller: JobCaller,
  { runId, wanted }: { runId: string; wanted: boolean },
): Promise<void> {
  return inTurn(caller, async () => {
    const { pause } = await caller.store.readRows((db) => requireLeftToDo(db, runId));
    await keep(caller, runId, wanted ? await newPlan(caller, pause.endsAt) : null);
  });
}

/** The runs that are to go on by now. */
export async function dueRuns(db: Rows): Promise<string[]> {
  const where = { plan: { not: null }, endsAt: { lte: new Date().toISOString() } };
  const ended = await db.queuePause.findMany({ where });
  return ended.filter((pause) => planOf(pause)?.state === 'planned').map(({ runUid }) => runUid);
}

/**
 * Carries out the person's plan if its time has come. Returns the job in which the run has gone on,
 * whichever process started it, and null while it has yet to. Throws if it never will.
 */
export function goOnIfDue(ledger: Ledger, runId: string): Promise<{ jobId: string | null }> {
  const { store } = ledger;

  return inTurn(ledger, async () => {
    const pause = await store.readRows((db) =>
      db.queuePause.findUnique({ where: { runUid: runId } }),
    );
    const plan = pause && planOf(pause);
    if (!plan)
      throw new LedgerError(
        'stale',
        'It is no longer to go on by itself.',
        'Start it again when you are ready.',
      );
    if (plan.state === 'started') return { jobId: plan.jobId };
    if (plan.state === 'refused') throw new LedgerError('refused', plan.cause, plan.fix);
    if (!(await store.readRows(dueRuns)).includes(runId)) {
      await requireStillPlanned(ledger, runId);
      return { jobId: null };
    }

    try {
      const limited = await requireStillPlanned(ledger, runId);
      // First, so that a crash cannot have the work paid for twice.
      await keep(ledger, runId, CUT_SHORT);
      return await start({ ...ledger, origin: plan.by }, limited, limited.run.agent);
    } catch (error) {
      const { code, message: cause, fix } = toLedgerError(error);
      await keep(ledger, runId, code === 'busy' ? plan : { state: 'refused', cause, fix });
      if (code === 'busy') return { jobId: null };
      throw error;
    }
  });
}

async function start(
  caller: JobCaller,
  limited: LimitedRun,
  agent: string,
): Promise<{ jobId: string }> {
  const { jobId } = await repeat(caller, limited, agent);
  await keep(caller, limited.run.uid, { state: 'started', jobId });
  return { jobId };
}

async function keep({ store }: Ledger, runUid: string, plan: Plan | null): Promise<void> {
  const data = { plan: plan && JSON.stringify(plan) };
  await store.writeLocalRows((db) => db.queuePause.updateMany({ where: { runUid }, data }));
}

/** The server and a command that waits at a terminal wake at the same moment. */
async function inTurn<T>({ project }: Ledger, work: () => Promise<T>): Promise<T> {
  await mkdir(project.trustFolder, { recursive: true, mode: 0o700 });
  return withFileLock(path.join(project.trustFolder, 'go-on.lock'), 'retry', work);
}

function requireStillPlanned({ project, store }: Ledger, runUid: string): Promise<LimitedRun> {
  return store.readRows(async (db) => {
    const limited = await requireLeftToDo(db, runUid);
    const plan = await standingPlan(db, project, limited);
    if (plan?.state === 'refused') throw new LedgerError('stale', plan.cause, plan.fix);
    return limited;
  });
}

async function requireLeftToDo(db: Rows, runUid: string): Promise<LimitedRun> {
  const pause = await db.queuePause.findUnique({ where: { runUid } });
  const limited = pause && (await limitedRunOf(db, pause));
  if (!limited) {
    const fix = 'Check the id against the list of limits.';
    throw new LedgerError('not_found', `No run ${runUid} has met a usage limit here.`, fix);
  }
  if (await isLeftToDo(db, limited)) return limited;
  if (limited.job.endedAt === null) {
    const fix = 'Wait for it to end, or cancel it.';
    throw new LedgerError('busy', 'The job of that run is still under way.', fix);
  }

  const cause = `#${limited.problem.number} has gone on since ${limited.run.agent} met its limit.`;
  throw new LedgerError('stale', cause, 'See what it needs now.');
}

async function requireAgent(
  { project, store }: Ledger,
  limited: LimitedRun,
  typed?: string,
): Promise<string> {
  const own = limited.run.agent;
  if (typed === undefined || sameName(typed, own)) return own;

  const standIns = await store.readRows((db) => standInsFor(db, readSettings(project), limited));
  const chosen = standIns.find((name) => sameName(name, typed));
  if (chosen) return chosen;

  throw new LedgerError(
    'refused',
    `${typed} cannot stand in for ${own} here.`,
    standIns.length > 0
      ? `${listed(standIns)} can.`
      : 'Set up an agent with another tool for that role first.',
  );
}
