import { eventsTakenIn } from '@/machines/problem/chart';
import { fromJson } from '@/server/store/db';
import type { Problem } from '@/server/store/generated/client';
import { FOLD_ORDER, toLoggedEvent } from '@/server/store/log';
import type { Rows } from '@/server/store/rows';
import type { RowsTransaction } from '@/server/store/store';
import { conflictFound, problemDeferred, problemReopened, problemSelected } from './events';
import { problemStateOf, streamOfProblem } from './find';

export const CHOICE_TYPES = [problemSelected.type, problemDeferred.type];

/** A selection or a deferral as it was made, whether or not the fold applies it. */
export interface Choice {
  eventId: string;
  uid: string;
  /** Null for a deferral. */
  alternative: string | null;
  at: string;
  arrived: boolean;
  /** No later choice was made in sight of it. */
  stands: boolean;
}

/** In the order of the fold. */
export async function choicesOn(db: Rows, problem: Problem): Promise<Choice[]> {
  const events = await db.event.findMany({
    where: { stream: streamOfProblem(problem) },
    orderBy: FOLD_ORDER,
  });
  const seenByLater = new Set<string>();
  const choices: Choice[] = [];

  for (const row of events.toReversed()) {
    const { id, type, parents, applied, at, arrived } = row;
    const isChoice = CHOICE_TYPES.includes(type);
    if (isChoice) {
      const { uid, alternative = null } = toLoggedEvent(row).data as {
        uid: string;
        alternative?: string;
      };
      choices.push({ eventId: id, uid, alternative, at, arrived, stands: !seenByLater.has(id) });
    }
    if (isChoice || (type === problemReopened.type && applied) || seenByLater.has(id)) {
      for (const parent of fromJson<string[]>(parents)) seenByLater.add(parent);
    }
  }

  // Two copies that imported the same foreign ledger have each of its choices twice.
  const replaced = new Set(choices.filter(({ stands }) => !stands).map(({ uid }) => uid));
  return choices.toReversed().map((choice) => ({ ...choice, stands: !replaced.has(choice.uid) }));
}

export function areAtOdds(choices: Choice[]): boolean {
  return new Set(choices.map(({ alternative }) => alternative)).size > 1;
}

/**
 * The chart sees a conflict only when the two choices meet in its order. It misses one that a later
 * choice of the same clone covers, or that falls within the other's sending. The parents of the
 * events show those too, and this event tells the chart.
 */
export async function flagUnseenConflict(tx: RowsTransaction, problem: Problem): Promise<void> {
  const { value, context } = await problemStateOf(tx.rows, problem);
  if (!context.selection || !eventsTakenIn(value).includes('conflict.found')) return;

  const standing = (await choicesOn(tx.rows, problem)).filter(({ stands }) => stands);
  if (!areAtOdds(standing)) return;

  await tx.append(conflictFound, {
    stream: streamOfProblem(problem),
    data: { selection: context.selection.uid },
    origin: { actor: 'dlg', authority: 'dlg', key: undefined },
  });
}
