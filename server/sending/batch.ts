import { LedgerError } from '@/server/errors';
import type { JobView } from '@/server/jobs/job-views';
import { notFound, streamOfProblem } from '@/server/problems/find';
import type { Draft } from '@/server/store/append';
import type { Db } from '@/server/store/db';
import type { EventType } from '@/server/store/event';
import type { Approval, Sending } from '@/server/store/generated/client';
import type { Transaction } from '@/server/store/store';

/** The sendings that went out together, in the order of their briefs. Most have just one. */
export type Batch = [Sending, ...Sending[]];

export async function requireSending(db: Db, sendingId: number): Promise<Sending> {
  const sending = await db.sending.findUnique({ where: { number: sendingId } });
  if (!sending) throw notFound('sending', sendingId);
  return sending;
}

export async function approvalOf(db: Db, { approvalUid }: Sending): Promise<Approval> {
  const approval = await db.approval.findUnique({ where: { uid: approvalUid } });
  if (approval) return approval;

  throw new LedgerError(
    'stale',
    'A merge has overtaken the approval that this implementation was sent under.',
    'Approve the decision as it is now. The implementation can still be reverted.',
  );
}

export async function batchOf(db: Db, sendingId: number): Promise<Batch> {
  const { batch } = await requireSending(db, sendingId);
  return (await db.sending.findMany({ where: { batch }, orderBy: { position: 'asc' } })) as Batch;
}

export async function batchOfJob(db: Db, jobUid: string): Promise<Batch | null> {
  const sending = await db.sending.findFirst({ where: { jobUid } });
  return sending && batchOf(db, sending.number);
}

/** The checkpoint comes before the run, so a job with no run yet has changed nothing. */
export async function canCancelAndRevert(
  db: Db,
  { id, kind, endedAt, runs }: JobView,
): Promise<boolean> {
  if (kind !== 'implement' || endedAt !== null) return false;
  return runs.length === 0 || Boolean((await batchOfJob(db, id))?.[0].checkpointEventId);
}

/** Each problem gets the event in its own stream, so that its record is whole by itself. */
export async function appendToEach<Data extends { uid: string }, TextName extends string>(
  tx: Transaction,
  sendings: Sending[],
  eventType: EventType<Data, TextName>,
  draft: NoInfer<Omit<Draft<Omit<Data, 'uid'>, TextName>, 'stream'>>,
): Promise<void> {
  for (const sending of sendings) {
    const own = { stream: streamOfSending(sending), data: { ...draft.data, uid: sending.uid } };
    await tx.append(eventType, { ...draft, ...own } as unknown as Draft<Data, TextName>);
  }
}

export function streamOfSending({ problemUid }: Sending): string {
  return streamOfProblem({ uid: problemUid });
}
