import { isAlive } from '@/server/agents/processes';
import type { Project } from '@/server/config/project';
import { thisProcess } from '@/server/jobs/leases';
import type { Caller } from '@/server/problems/caller';
import type { Db } from '@/server/store/db';
import { readConnection } from './connection';

export interface Coverage {
  connected: boolean;
  /** The latest times since connecting when no server was there. An open one has no `until`. */
  gaps: { since: string; until: string | null }[];
}

const HEARTBEAT_MS = 60_000;
const KEPT_SPANS = 1000;
const SHOWN_GAPS = 5;

/** For a server: notes for how long it listens. Returns the way to stop. */
export async function noteListening(
  { project, store }: Omit<Caller, 'origin'>,
  port: number,
): Promise<() => Promise<void>> {
  const since = new Date().toISOString();
  const data = { ...(await thisProcess()), port, since, until: since };

  const { seq } = await store.writeLocalRows(async (rows) => {
    const span = await rows.serverSpan.create({ data });
    await rows.serverSpan.deleteMany({ where: { seq: { lte: span.seq - KEPT_SPANS } } });
    return span;
  });

  // A note that cannot be saved only makes the next gap look longer than it was.
  async function extend(stopped: boolean): Promise<void> {
    const until = new Date().toISOString();
    await store
      .writeLocalRows((rows) =>
        rows.serverSpan.updateMany({ where: { seq }, data: { until, stopped } }),
      )
      .catch(() => undefined);
  }

  const heartbeat = setInterval(() => readConnection(project) && void extend(false), HEARTBEAT_MS);
  return () => {
    clearInterval(heartbeat);
    return extend(true);
  };
}

/** No reports from a time means nothing, unless something was listening on the port they go to. */
export async function coverageOf({ project, db }: { project: Project; db: Db }): Promise<Coverage> {
  const connection = readConnection(project);
  if (!connection) return { connected: false, gaps: [] };

  const spans = await db.serverSpan.findMany({
    where: { port: connection.port },
    orderBy: { seq: 'asc' },
  });

  const gaps: Coverage['gaps'] = [];
  let coveredUntil = connection.since;
  for (const { since, until } of spans) {
    if (since > coveredUntil) gaps.push({ since: coveredUntil, until: since });
    if (until > coveredUntil) coveredUntil = until;
  }

  const last = spans.at(-1);
  const isListening = last && !last.stopped && (await isAlive(last));
  if (!isListening) gaps.push({ since: coveredUntil, until: null });

  return { connected: true, gaps: gaps.slice(-SHOWN_GAPS) };
}
