import { keyEndOf } from '@/server/config/keys';
import type { Project } from '@/server/config/project';
import { LedgerError } from '@/server/errors';
import type { JobCaller } from '@/server/jobs/caller';
import { fromJson } from '@/server/store/db';
import type { Origin } from '@/server/store/event';
import type { QueuePause } from '@/server/store/generated/client';
import type { Rows } from '@/server/store/rows';

/** What the person has chosen, and what has come of it. */
export type Plan =
  | {
      state: 'planned';
      by: Origin;
      /** The key that has to hold until then. An answer at a terminal leaves none. */
      key?: string;
      /** The `seq` of the last event when the person chose. */
      seenThrough: number;
    }
  | { state: 'started'; jobId: string }
  | { state: 'refused'; cause: string; fix: string };

export function planOf({ plan }: QueuePause): Plan | null {
  return plan === null ? null : fromJson<Plan>(plan);
}

export async function newPlan(
  { project, store, origin: { actor, authority, key } }: JobCaller,
  endsAt: string | null,
): Promise<Plan> {
  if (endsAt === null) {
    const fix = 'Try again when it has passed, or go on with another agent.';
    throw new LedgerError('refused', 'The tool did not say when its limit ends.', fix);
  }
  const keyEnd = key === undefined ? null : keyEndOf(project, key);
  if (keyEnd !== null && keyEnd <= Date.parse(endsAt)) {
    const fix = 'Use a key that lasts longer, or choose in the workspace.';
    throw new LedgerError('refused', `The key ${key} expires before the limit ends.`, fix);
  }

  const last = await store.readRows((db) => db.event.findFirst({ orderBy: { seq: 'desc' } }));
  return {
    state: 'planned',
    by: { actor, authority, key, channel: 'job' },
    key: keyEnd === null ? undefined : key,
    seenThrough: last?.seq ?? 0,
  };
}

/** The plan as it stands now. It is void once its key has gone, or anything has happened since. */
export async function standingPlan(
  db: Rows,
  project: Project,
  { plan, job, streams }: { plan: Plan | null; job: { uid: string }; streams: string[] },
): Promise<Plan | null> {
  if (plan?.state !== 'planned') return plan;

  const fix = 'Look at the problem, and choose again.';
  if (plan.key !== undefined && (keyEndOf(project, plan.key) ?? 0) <= Date.now()) {
    const cause = `The key ${plan.key}, with which it was put off, has been revoked or has expired.`;
    return { state: 'refused', cause, fix };
  }

  const since = await db.event.findMany({
    where: { stream: { in: streams }, seq: { gt: plan.seenThrough } },
    select: { correlation: true },
  });
  const foreseen = since.length > 0 ? await jobsGoingOnFrom(db, job.uid) : [];
  if (since.every(({ correlation }) => foreseen.includes(correlation ?? ''))) return plan;
  return { state: 'refused', cause: 'The problem has changed since it was put off.', fix };
}

/** Reviewers that met a limit side by side go on one by one, which is no news to the others. */
async function jobsGoingOnFrom(db: Rows, jobUid: string): Promise<string[]> {
  const runs = await db.run.findMany({ where: { jobUid, stage: { in: ['review', 'compare'] } } });
  const where = { runUid: { in: runs.map(({ uid }) => uid) } };
  const plans = (await db.queuePause.findMany({ where })).map(planOf);
  return plans.flatMap((plan) => (plan?.state === 'started' ? plan.jobId : []));
}
