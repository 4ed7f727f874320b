import { setTimeout as sleep } from 'node:timers/promises';
import { identifyProcess, isAlive } from '@/server/agents/processes';
import type { ProcessIdentity } from '@/server/agents/types';
import type { Lease } from '@/server/store/generated/client';
import { streamOf } from '@/server/store/event';
import { localFactsOf } from '@/server/store/log';
import type { Rows } from '@/server/store/rows';
import type { Store } from '@/server/store/store';
import { pidNamespace } from './confinement';
import { jobQueued } from './events';

const POLL_MS = 200;

let identity: ProcessIdentity | null = null;

export async function thisProcess(): Promise<ProcessIdentity> {
  identity ??= await identifyProcess(process.pid);
  if (!identity) throw new Error('The system does not list this process, so it cannot own a job.');
  return identity;
}

/** The leases whose owner is dead. */
export async function abandonedLeases(store: Store): Promise<Lease[]> {
  const leases = await store.readRows((db) => db.lease.findMany());
  const alive = await Promise.all(leases.map(isAlive));
  return leases.filter((_lease, index) => !alive[index]);
}

/** Resolves once no living process is carrying any of these jobs out. */
export async function untilOver(
  { store, signal }: { store: Store; signal: AbortSignal },
  jobUids: string[],
): Promise<void> {
  const where = { jobUid: { in: jobUids } };
  for (;;) {
    const leases = await store.readRows((db) => db.lease.findMany({ where }));
    if (!(await Promise.all(leases.map(isAlive))).includes(true)) return;
    await sleep(POLL_MS, undefined, { signal });
  }
}

/** The jobs of other processes that this one would see, if they were alive. */
export async function jobsInSight(db: Rows): Promise<string[]> {
  const jobUids: string[] = [];

  for (const { jobUid, pid } of await db.lease.findMany()) {
    if (pid === process.pid) continue;

    const where = { stream: streamOf('job', jobUid), type: jobQueued.type };
    const queued = await db.event.findFirst({ where, select: { id: true } });
    const facts = queued && (await localFactsOf<{ pidNamespace?: string }>(db, queued.id));
    if (!facts?.pidNamespace || facts.pidNamespace === pidNamespace()) jobUids.push(jobUid);
  }
  return jobUids;
}

/** Of several processes that try at once, one succeeds. If it dies too, the next takes over. */
export async function takeOver(store: Store, lease: Lease): Promise<boolean> {
  const owner = await thisProcess();
  const { count } = await store.writeLocal((db) =>
    db.lease.updateMany({ where: lease, data: owner }),
  );
  return count === 1;
}
