import type { Project } from '@/server/config/project';
import { readSettings } from '@/server/config/settings';
import { LedgerError } from '@/server/errors';
import type { Rows } from '@/server/store/rows';
import { DAY_MS } from '@/server/time';
import { holdsInForce } from './holds';

export interface QueueView {
  /** The latest usage limit that holds an agent's runs. `limits.list` has them all. */
  paused: { reason: string; since: string } | null;
  running: number;
  waiting: number;
  limit: number;
}

export class DailyCapError extends LedgerError {}

export async function viewQueue(db: Rows, project: Project): Promise<QueueView> {
  const waiting = await db.progress.findMany({
    where: { waitingRuns: { gt: 0 } },
    select: { waitingRuns: true },
  });

  const [hold] = await holdsInForce(db);

  return {
    paused: hold ? { reason: hold.reason, since: hold.since } : null,
    running: await db.liveProcess.count({ where: { takesSlot: true } }),
    waiting: waiting.reduce((sum, { waitingRuns }) => sum + waitingRuns, 0),
    limit: readSettings(project).max_concurrent_runs,
  };
}

export async function requireKeylessAllowance(db: Rows, cap: number): Promise<void> {
  const since = new Date(Date.now() - DAY_MS).toISOString();
  const used = await db.run.count({ where: { keyless: true, startedAt: { gt: since } } });
  if (used < cap) return;

  throw new DailyCapError(
    'refused',
    `The daily cap on runs started without a key (${cap} in 24 hours) has been reached.`,
    'Start it in the workspace or with a key, wait, or raise the setting keyless_runs_per_day.',
  );
}
