import { step } from '@/machines/chart';
import { problemChart } from '@/machines/problem/chart';
import { resumeReverts, type RevertResult } from '@/server/checkpoints/apply-revert';
import type { Caller } from '@/server/problems/caller';
import { problemStateOf } from '@/server/problems/find';
import { fromJson } from '@/server/store/db';
import type { Origin } from '@/server/store/event';
import type { Store } from '@/server/store/store';
import { appendToEach, streamOfSending } from './batch';
import { filesRestored, revertUndone, sendingReverted } from './events';
import type { RestoreFacts } from './local-facts';

/** Travels in the revert's journal, so that any process can record it after a crash. */
export interface RevertOrder {
  batch: string;
  undo: boolean;
  /** The person who asked for it. */
  origin: Origin;
}

export type RestoredPaths = Pick<RevertResult, 'reverted' | 'conflicts' | 'failed'>;

export function finishInterruptedReverts({
  project,
  store,
}: Omit<Caller, 'origin'>): Promise<RevertResult[]> {
  return resumeReverts(project, { record: (result) => recordRevert(store, result) });
}

/** It may be called twice for one revert, and must never refuse: the files have changed. */
export async function recordRevert(store: Store, result: RevertResult): Promise<void> {
  const { label, undo: pair, ...paths } = result;
  if (label === null) return;

  const { batch, undo, origin } = fromJson<RevertOrder>(label);
  const decision = undo ? revertUndone : sendingReverted;

  await store.write(origin, async (tx) => {
    const unrecorded = await tx.db.sending.findMany({ where: { batch, reverted: undo } });
    await appendToEach(tx, unrecorded, filesRestored, {
      data: { undo },
      texts: { paths: JSON.stringify(paths satisfies RestoredPaths) },
      local: { undo: pair } satisfies RestoreFacts,
    });

    for (const sending of unrecorded) {
      const data = { uid: sending.uid };
      const state = await problemStateOf(tx.db, { uid: sending.problemUid });
      const trial = { ...data, type: decision.type, id: '', authority: origin.authority };

      // A superseded decision keeps its state, though its files can still be taken back.
      if ('refusal' in step(problemChart, state, trial)) continue;
      await tx.append(decision, { stream: streamOfSending(sending), data });
    }
  });
}
