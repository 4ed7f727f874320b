import type { LedgerClient } from '@/components/api/trpc';

/** Throws the job's error, if it ends with one. */
export async function untilDone(client: LedgerClient, job: { jobId: string }): Promise<void> {
  const { error } = await client.jobs.wait.query(job);
  if (error) throw Object.assign(new Error(error.cause), { fix: error.fix });
}
