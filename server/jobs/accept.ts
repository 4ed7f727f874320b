import type { ProcessIdentity } from '@/server/agents/types';
import { streamOf } from '@/server/store/event';
import type { Rows } from '@/server/store/rows';
import type { RowsTransaction } from '@/server/store/store';
import { pidNamespace } from './confinement';
import { jobQueued, jobStarted } from './events';
import { realFolder } from '@/server/folders';
import { jobOrigin } from './origins';
import { requireFolderFree, requireNoJobOn } from './queries';
import { requireKeylessAllowance } from './queue-state';
import type { JobHandler, JobRef, JobRequest } from './types';

/** How many jobs keep their live output after they have ended. */
const KEPT_OUTPUTS = 200;

/** Queues a job under `owner`'s lease, or refuses it. The person's requests have no `dailyCap`. */
export async function acceptJob(
  tx: RowsTransaction,
  { owner, dailyCap }: { owner: ProcessIdentity; dailyCap: number | null },
  job: JobRef,
  { reviewer, writesIn, runsAgents = true, follows, toRepeat, input }: JobRequest,
  { onQueued }: JobHandler,
): Promise<void> {
  const { rows: db } = tx;
  const stream = streamOf('job', job.uid);

  for (const problem of job.problems) {
    await requireNoJobOn(db, problem, job.kind === 'review' ? reviewer : undefined, follows);
  }
  if (writesIn) await requireFolderFree(db, writesIn);

  if (runsAgents && dailyCap !== null) await requireKeylessAllowance(db, dailyCap);

  await tx.append(jobQueued, {
    stream,
    data: { kind: job.kind, problems: job.problems, reviewer: reviewer ?? null },
    local: { pid: owner.pid, pidNamespace: pidNamespace(), writesIn, toRepeat },
  });
  await onQueued?.(tx, job, input as never);
  if (!runsAgents)
    await tx.append(jobStarted, {
      stream,
      data: {},
      origin: { ...jobOrigin(job.uid), key: undefined },
    });

  // Last, so that whatever `onQueued` checks does not find the job in its own way.
  await db.lease.create({
    data: { jobUid: job.uid, ...owner, writesIn: writesIn && realFolder(writesIn) },
  });
  await openProgress(db, job.uid);
}

async function openProgress(db: Rows, jobUid: string): Promise<void> {
  const { seq } = await db.progress.create({ data: { jobUid } });
  const active = (await db.lease.findMany()).map((lease) => lease.jobUid);

  await db.progress.deleteMany({
    where: { seq: { lte: seq - KEPT_OUTPUTS }, jobUid: { notIn: active } },
  });
}
