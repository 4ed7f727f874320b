import { runEnded } from '@/server/jobs/events';
import type { RunView } from '@/server/jobs/run-views';
import type { Db } from '@/server/store/db';
import { streamOf } from '@/server/store/event';
import { dataOf, localFactsOf } from '@/server/store/log';

/** Adds the tools' session ids to the runs' usage. They are local facts, so no export has them. */
export async function withSessions(db: Db, runs: RunView[]): Promise<RunView[]> {
  const sessions = new Map<string, string | undefined>();
  for (const jobId of new Set(runs.flatMap(({ jobId, usage }) => (usage ? jobId : [])))) {
    const endings = await db.event.findMany({
      where: { stream: streamOf('job', jobId), type: runEnded.type },
    });
    for (const ending of endings) {
      const facts = await localFactsOf<{ sessionId?: string }>(db, ending.id);
      sessions.set(dataOf(runEnded, ending).uid, facts?.sessionId);
    }
  }

  return runs.map((run) => ({
    ...run,
    usage: run.usage && { ...run.usage, sessionId: sessions.get(run.uid) },
  }));
}
