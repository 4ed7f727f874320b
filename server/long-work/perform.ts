import type { Caller } from '@/server/problems/caller';
import type { Pace } from '@/server/store/pace';
import { TASKS, type InputOf, type OutputOf, type TaskName } from './tasks';
import { sayingIfStopped } from './under-way';

/** Does a task in this thread. */
export function perform<Name extends TaskName>(
  { project, store, origin }: Caller,
  name: Name,
  input: InputOf<Name>,
  pace: Pace,
): Promise<OutputOf<Name>> {
  const { load, ifStopped } = TASKS[name];
  const caller = { project, origin, store: store.pacedBy(pace) };

  return sayingIfStopped(pace, ifStopped, async () => {
    const work = await load();
    return (await work(caller, input as never)) as OutputOf<Name>;
  });
}
