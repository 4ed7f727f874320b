import { roundStateOf } from '@/server/debate/dossier';
import { primaryStopped } from '@/server/debate/events';
import type { JobHandler, JobRef } from '@/server/jobs/types';
import { streamOfProblem } from '@/server/problems/find';
import type { Transaction } from '@/server/store/store';

export async function endTurn(tx: Transaction, job: JobRef): Promise<void> {
  for (const uid of job.problems) {
    const { context } = await roundStateOf(tx.db, { uid });
    if (context.job !== job.uid) continue;
    await tx.append(primaryStopped, { stream: streamOfProblem({ uid }), data: { job: job.uid } });
  }
}

/** However a job ends, a crash included, the problem must not be left waiting for the primary. */
export const primaryHandler: JobHandler = { onEnded: endTurn };
