import { LedgerError } from '@/server/errors';
import type { Transaction } from '@/server/store/store';
import { appendToEach, requireSending } from './batch';
import { changesOf } from './changes';
import { commentWithdrawn, lineCommented } from './events';
import type { LineComment } from './record';

export async function commentOnLine(
  tx: Transaction,
  { sendingId, path, line, removed, body }: Omit<LineComment, 'id'> & { sendingId: number },
): Promise<void> {
  const sending = await requireSending(tx.db, sendingId);
  if (!(await changesOf(tx.db, sending))?.files.some((file) => file.path === path)) {
    const cause = `That implementation did not change ${JSON.stringify(path)}.`;
    throw new LedgerError('not_found', cause, 'Name a file as its diff does.');
  }
  await appendToEach(tx, [sending], lineCommented, {
    data: { line, removed },
    texts: { path, body },
  });
}

export async function withdrawComment(
  tx: Transaction,
  { sendingId, commentId }: { sendingId: number; commentId: string },
): Promise<void> {
  const sending = await requireSending(tx.db, sendingId);
  const where = { eventId: commentId, sendingUid: sending.uid, kind: 'comment' };
  if ((await tx.db.sendingRemark.count({ where })) === 0)
    throw new LedgerError('not_found', 'There is no such comment.', 'Look at the diff again.');

  await appendToEach(tx, [sending], commentWithdrawn, { data: { comment: commentId } });
}
