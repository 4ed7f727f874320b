import { fromJson, type Db } from '@/server/store/db';
import type { Channel } from '@/server/store/event';
import type { Refusal } from '@/server/store/generated/client';
import type { Store } from '@/server/store/store';
import { auditRow, type AuditRow } from './row';
import type { AuditSource } from './source';
import { describeProblem } from './subjects';

/** A repeat within this time of the first is counted in its row. */
const WINDOW_MS = 60 * 60 * 1000;
/** Past this many rows in that time, one row takes all the rest. */
const ROWS_PER_WINDOW = 20;
const ACTIONS_PER_ROW = 30;
const KEPT_ROWS = 5000;

const REASONS = {
  personOnly: 'Only the person can do this, and no valid key came with it',
  dailyCap: 'The daily cap on runs without a key (keyless_runs_per_day) had been reached',
  flood: `More than ${ROWS_PER_WINDOW} different refusals came within an hour. These are the rest`,
};

export interface RefusedRequest {
  rule: 'personOnly' | 'dailyCap';
  /** The name of a procedure or a command. */
  action: string;
  channel: Channel;
  problemId?: number;
}

/** Never fails, so that the caller hears of the refusal and not of a fault in recording it. */
export async function recordRefusal(store: Store, request: RefusedRequest): Promise<void> {
  await store.writeLocal((db) => foldIn(db, request)).catch(() => undefined);
}

async function foldIn(db: Db, { rule, action, channel, problemId }: RefusedRequest): Promise<void> {
  const at = new Date().toISOString();
  const problem = problemId && (await db.problem.findUnique({ where: { number: problemId } }));
  const own = { rule, channel, problemUid: problem ? problem.uid : null };
  const actions = JSON.stringify([action]);

  const latest = await db.refusal.findMany({ orderBy: { seq: 'desc' }, take: ROWS_PER_WINDOW + 1 });
  const recent = latest.filter((row) => Date.parse(at) - Date.parse(row.at) < WINDOW_MS);
  const isFlood = recent.length >= ROWS_PER_WINDOW;
  const same = recent.find(
    (row) =>
      row.rule === rule &&
      row.actions === actions &&
      row.channel === channel &&
      row.problemUid === own.problemUid,
  );

  const taker = same ?? (isFlood ? recent.find((row) => row.rule === 'flood') : undefined);
  if (taker) {
    const all = [...new Set([...fromJson<string[]>(taker.actions), action])];
    await db.refusal.update({
      where: { seq: taker.seq },
      data: {
        lastAt: at,
        count: { increment: 1 },
        actions: JSON.stringify(all.slice(0, ACTIONS_PER_ROW)),
      },
    });
    return;
  }

  const data = { at, lastAt: at, actions, ...(isFlood ? { rule: 'flood' } : own) };
  const { seq } = await db.refusal.create({ data });
  await db.refusal.deleteMany({ where: { seq: { lte: seq - KEPT_ROWS } } });
}

export const refusalSource: AuditSource = {
  name: 'refusals',
  head: async ({ db }) => (await db.refusal.findFirst({ orderBy: { seq: 'desc' } }))?.seq ?? 0,

  async read({ db }, { scope, after, before, order, limit }) {
    if (scope?.problemUid === null) return [];

    const refusals = await db.refusal.findMany({
      where: { seq: { gt: after, lt: before }, problemUid: scope?.problemUid },
      orderBy: { seq: order },
      take: limit,
    });
    const problems = await db.problem.findMany({
      where: { uid: { in: refusals.flatMap(({ problemUid }) => problemUid ?? []) } },
      select: { uid: true, number: true, title: true },
    });

    return refusals.map((refusal) => {
      const problem = problems.find(({ uid }) => uid === refusal.problemUid);
      const about = problem && { subject: describeProblem(problem), problemId: problem.number };
      return { position: refusal.seq, row: { ...rowOf(refusal), ...about } };
    });
  },
};

function rowOf({ seq, at, lastAt, count, rule, actions, channel }: Refusal): AuditRow {
  const tried = fromJson<string[]>(actions).join(', ');

  return auditRow({
    id: `refusal-${seq}`,
    at,
    lastAt,
    count,
    authority: 'rule',
    channel: channel as Channel | null,
    action: 'request:refused',
    subject: 'this ledger',
    outcome: 'deny',
    reason: `Tried ${tried}. ${REASONS[rule as keyof typeof REASONS]}`,
  });
}
