import { streamOfProblem } from '@/server/problems/find';
import { dataOf } from '@/server/store/log';
import type { Rows } from '@/server/store/rows';
import type { Transaction } from '@/server/store/store';
import { decisionsShown } from './events';

/** A record, and what a prompt called it. */
export interface Shown {
  uid: string;
  label: string;
}

/** Every record that any of a problem's prompts has named. */
export async function decisionsShownIn(db: Rows, problem: { uid: string }): Promise<Shown[]> {
  const where = { stream: streamOfProblem(problem), type: decisionsShown.type };
  const events = await db.event.findMany({ where });
  return events.flatMap((event) => dataOf(decisionsShown, event).records);
}

export async function noteShown(
  tx: Transaction,
  problem: { uid: string },
  shown: Shown[],
): Promise<void> {
  if (shown.length === 0) return;

  const keyOf = ({ uid, label }: Shown): string => `${uid} ${label}`;
  const known = new Set((await decisionsShownIn(tx.rows, problem)).map(keyOf));
  const records = shown
    .filter((each) => !known.has(keyOf(each)))
    .map(({ uid, label }) => ({ uid, label }));
  if (records.length > 0)
    await tx.append(decisionsShown, { stream: streamOfProblem(problem), data: { records } });
}
