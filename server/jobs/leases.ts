import { identifyProcess, isAlive } from '@/server/agents/processes';
import type { ProcessIdentity } from '@/server/agents/types';
import type { Lease } from '@/server/store/generated/client';
import type { Store } from '@/server/store/store';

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

/** Of several processes that try at once, one succeeds. If it dies too, the next takes over. */
export async function takeOver(store: Store, lease: Lease): Promise<boolean> {
  const owner = await thisProcess();
  const { count } = await store.writeLocal((db) =>
    db.lease.updateMany({ where: lease, data: owner }),
  );
  return count === 1;
}
