import { realpathSync } from 'node:fs';
import path from 'node:path';
import which from 'which';
import { descriptorOf } from '@/server/agents/tools';
import type { Agent } from '@/server/agents/types';
import type { QueuePause } from '@/server/store/generated/client';
import type { Rows } from '@/server/store/rows';
import { DAY_MS } from '@/server/time';

const MINUTE_MS = 60_000;

/** Longer than any limit lasts. */
const KEPT_MS = 90 * DAY_MS;

/**
 * Whose limit a run counts against. A tool has one login, whatever role it plays and however its
 * program is named; but another file of that name may be a wrapper for a second login. Any other
 * program may be a shell or an interpreter, so there the agent's name has to do.
 */
export function accountOf({ tool, argv, name }: Pick<Agent, 'tool' | 'argv' | 'name'>): string {
  const [program = name] = argv;
  const descriptor = descriptorOf(tool);
  if (!descriptor) return name;
  if (path.basename(program) === program) return tool;

  const file = fileOf(program);
  return file && descriptor.programs.some((each) => fileOf(each) === file) ? tool : program;
}

function fileOf(program: string): string | null {
  try {
    return realpathSync(which.sync(program));
  } catch {
    return null;
  }
}

export function isHolding({ holds, endsAt }: QueuePause): boolean {
  return holds && (endsAt === null || Date.parse(endsAt) > Date.now());
}

/** Newest first. */
export async function holdsInForce(db: Rows): Promise<QueuePause[]> {
  const rows = await db.queuePause.findMany({ where: { holds: true }, orderBy: { since: 'desc' } });
  return rows.filter(isHolding);
}

/**
 * The limit for which a job's run must wait; without a job, one that is asked for with no key. By
 * asking for more, the person has said that the limits known until then are no reason to wait.
 */
export async function holdOn(
  db: Rows,
  account: string,
  jobUid?: string,
): Promise<QueuePause | null> {
  const hold = (await holdsInForce(db)).find((each) => each.account === account);
  if (!hold || jobUid === undefined) return hold ?? null;

  const { keyless, queuedAt } = await db.job.findUniqueOrThrow({ where: { uid: jobUid } });
  return keyless || queuedAt <= hold.since ? hold : null;
}

/** The limit that another run of the same job has met. */
export async function holdFromJob(
  db: Rows,
  account: string,
  jobUid: string,
): Promise<QueuePause | null> {
  for (const hold of await holdsInForce(db)) {
    if (hold.account !== account) continue;
    if ((await db.run.count({ where: { uid: hold.runUid, jobUid } })) > 0) return hold;
  }
  return null;
}

/** Whether a run on this problem has met a limit that is still remembered. */
export async function hasMetLimit(db: Rows, problemUid: string): Promise<boolean> {
  const met = await db.$queryRaw<unknown[]>`
    SELECT 1 FROM QueuePause JOIN Run ON Run.uid = QueuePause.runUid
      JOIN JobProblem ON JobProblem.jobUid = Run.jobUid
    WHERE JobProblem.problemUid = ${problemUid} LIMIT 1`;
  return met.length > 0;
}

export async function beginHold(
  db: Rows,
  { endsAt = NaN, ...hold }: { runUid: string; account: string; reason: string; endsAt?: number },
): Promise<void> {
  const now = Date.now();
  await db.queuePause.deleteMany({
    where: { since: { lt: new Date(now - KEPT_MS).toISOString() } },
  });

  // To the minute, as it is shown.
  const end = Math.ceil(endsAt / MINUTE_MS) * MINUTE_MS;
  const isBelievable = endsAt > now && endsAt < now + KEPT_MS;
  await db.queuePause.create({
    data: {
      ...hold,
      since: new Date(now).toISOString(),
      endsAt: isBelievable ? new Date(end).toISOString() : null,
    },
  });
}

/** Without an account, everyone's. */
export async function endHolds(db: Rows, account?: string): Promise<void> {
  await db.queuePause.updateMany({ where: { holds: true, account }, data: { holds: false } });
}
