import { eventsTakenIn } from '@/machines/problem/chart';
import { approvalVoided } from '@/server/problems/events';
import { problemStateOf, streamOfProblem } from '@/server/problems/find';
import type { Db } from '@/server/store/db';
import type { Problem } from '@/server/store/generated/client';
import { textRedacted } from '@/server/store/redaction';
import type { Transaction } from '@/server/store/store';
import { carryOut, redactionOf, type Redaction } from '@/server/store/tombstones';
import type { Change } from './plan';

/** Appends the tombstones, masks the texts, and makes their streams' rows again. */
export async function applyChanges(
  tx: Transaction,
  changes: Change[],
  reason: string,
): Promise<void> {
  for (const change of changes) {
    const standing = change.needsTombstone ? undefined : change.redaction;
    await carryOut(tx.rows, standing ?? (await appendTombstone(tx, change, reason)));
  }

  for (const { problem, approval } of await approvalsVoidedBy(tx.db, changes)) {
    await tx.append(approvalVoided, { stream: streamOfProblem(problem), data: { approval } });
  }
  await tx.refold(changes.map(({ stream }) => stream));
}

/** The approvals that wait to be sent, and whose brief would no longer be the one approved. */
export async function approvalsVoidedBy(
  db: Db,
  changes: Change[],
): Promise<{ problem: Problem; approval: string }[]> {
  const voided: { problem: Problem; approval: string }[] = [];

  for (const { eventId } of changes.filter(({ name }) => name === 'brief')) {
    const row = await db.approval.findFirst({ where: { eventId } });
    if (!row) continue;

    const problem = await db.problem.findUniqueOrThrow({ where: { uid: row.problemUid } });
    const { value, context } = await problemStateOf(db, problem);
    const { uid, basis = [], nothingToBuild } = context.approval ?? {};

    const waits = eventsTakenIn(value).includes('approval.voided') && !nothingToBuild;
    if (waits && uid === row.uid && basis.length > 0) voided.push({ problem, approval: uid });
  }
  return voided;
}

async function appendTombstone(
  tx: Transaction,
  change: Change,
  reason: string,
): Promise<Redaction> {
  const { stream, eventId, name, masked, whole, redaction } = change;
  const earlier = redaction?.all ?? [];

  const tombstone = await tx.append(textRedacted, {
    stream,
    data: { event: eventId, name, replaces: earlier.map(({ id }) => id), whole },
    texts: { masked, reason },
  });
  return redactionOf(change, stream, [...earlier, tombstone]);
}
