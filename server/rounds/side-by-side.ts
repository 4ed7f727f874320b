import type { Agent } from '@/server/agents/types';
import { failureOf } from '@/server/jobs/failure';
import type { FinishedRun, RunningJob } from '@/server/jobs/types';

/** Returns the runs that failed. All are waited for, so that one fault cannot cost another's paid answer. */
export async function sideBySide<Task extends { agent: Agent }>(
  job: RunningJob,
  tasks: Task[],
  start: (task: Task) => Promise<FinishedRun>,
): Promise<{ run: FinishedRun; sentence: string }[]> {
  const results = await Promise.allSettled(
    tasks.map(async (task) => {
      const run = await start(task);
      if (!run.failure) return [];
      return [{ run, sentence: `${task.agent.name} failed: ${failureOf(run).message}` }];
    }),
  );
  job.signal.throwIfAborted();

  return results.flatMap((result) => {
    if (result.status === 'rejected') throw result.reason;
    return result.value;
  });
}
