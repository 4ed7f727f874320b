import type { JobKind } from '@/machines/job/events';
import { endProcessGroup, endTagged, runTagOf } from '@/server/agents/processes';
import { messageOf } from '@/server/errors';
import type { Db } from '@/server/store/db';
import type { Lease } from '@/server/store/generated/client';
import { endJob } from './ending';
import type { Host } from './host';
import { takeOver } from './leases';
import type { JobRef } from './types';

/** Winds up the job of a dead process. It starts nothing again. */
export async function recoverJob(host: Host, lease: Lease): Promise<void> {
  const { store, handlerOf } = host;
  const { jobUid } = lease;
  const job = await store.read((db) => refOf(db, jobUid));
  const orphans = await store.read((db) => db.liveProcess.findMany({ where: { jobUid } }));

  // Before anything that writes: even on a full disk, an orphan must stop spending and editing.
  await Promise.all(
    orphans.map(async ({ uid, pid, startedAt }) => {
      if (pid !== null && startedAt !== null) await endProcessGroup({ pid, startedAt });
      await endTagged(runTagOf(uid));
    }),
  );
  if (!(await takeOver(store, lease))) return;

  const { removeAbandonedReadings } = await import('@/server/copies/reading-copy');
  await removeAbandonedReadings(host.project);

  let cause = 'The process that was running the job ended unexpectedly.';
  try {
    await (await handlerOf(job.kind)).onOrphaned?.(host, job);
  } catch (error) {
    cause += ` Tidying up after it failed: ${messageOf(error)}`;
  }
  await endJob(host, job, { as: 'interrupted', cause });
}

async function refOf(db: Db, uid: string): Promise<JobRef> {
  const { kind, problems } = await db.job.findUniqueOrThrow({
    where: { uid },
    include: { problems: { orderBy: { position: 'asc' } } },
  });
  return { uid, kind: kind as JobKind, problems: problems.map((link) => link.problemUid) };
}
