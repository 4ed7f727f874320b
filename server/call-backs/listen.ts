import type { Project } from '@/server/config/project';
import { readSettings } from '@/server/config/settings';
import { Pending } from '@/server/jobs/pending';
import type { Dispatcher } from '@/server/rounds/cycle/dispatcher';
import type { Store } from '@/server/store/store';
import { TRIGGERS } from './triggers';

/**
 * Starts the person's command for each occasion that this process appends. Only one process appends
 * an event, so it starts once. Returns the way to wait until all have been started.
 */
export function callBackFrom(ledger: {
  project: Project;
  store: Store;
  dispatcher: Dispatcher;
}): () => Promise<void> {
  const { project, store } = ledger;
  const pending = new Pending();

  async function callBack(id: string): Promise<void> {
    const command = readSettings(project).notify_command;
    if (!command) return;

    const { occasionsIn } = await import('./occasions');
    const { seq } = await store.readRows((db) => db.event.findUniqueOrThrow({ where: { id } }));
    const [occasion] = await occasionsIn(ledger, { after: seq - 1, upTo: seq });
    if (occasion) (await import('./command')).startCommand(project, command, occasion);
  }

  // `Pending` drops a failure: the work has been recorded, and must not seem to have failed.
  store.onAppend((events) => {
    for (const { id, type } of events) if (TRIGGERS.includes(type)) void pending.add(callBack(id));
  });
  return () => pending.drain();
}
