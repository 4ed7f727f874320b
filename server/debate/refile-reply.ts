import { sameName } from '@/server/config/reviewer-names';
import type { Settings } from '@/server/config/settings';
import { LedgerError } from '@/server/errors';
import { streamOfProblem } from '@/server/problems/find';
import type { Transaction } from '@/server/store/store';
import { loadReply } from './dossier';
import { replyMoved, replyWithdrawn } from './events';
import { requireReviewer } from './panel';

/** Gives a reply to its real author, with its reading and all that the person has made of it. */
export async function moveReply(
  tx: Transaction,
  settings: Settings,
  { replyId, reviewer: typed }: { replyId: number; reviewer: string },
): Promise<{ problemId: number; reviewer: string }> {
  const { dossier, reply } = await loadReply(tx.db, replyId);
  const reviewer = requireReviewer(settings, dossier.round.context, typed);
  if (sameName(reviewer, reply.reviewer)) {
    const message = `Reply #${replyId} is already saved under ${reviewer}.`;
    throw new LedgerError('refused', message, 'Name the reviewer who really wrote it.');
  }

  const before = ({ depth }: { depth: number }): boolean => depth < reply.depth;
  const handoff = dossier.handoffs.findLast((each) => each.reviewer === reviewer && before(each));
  const analysis = handoff?.analysisUid ?? dossier.analyses.findLast(before)?.uid ?? null;

  await tx.append(replyMoved, {
    stream: streamOfProblem(dossier.problem),
    data: { reply: reply.uid, reviewer, analysis },
  });
  return { problemId: dossier.problem.number, reviewer };
}

/** The reply stays in the record, and counts for nothing. */
export async function withdrawReply(
  tx: Transaction,
  { replyId }: { replyId: number },
): Promise<void> {
  const { dossier, reply } = await loadReply(tx.db, replyId);
  await tx.append(replyWithdrawn, {
    stream: streamOfProblem(dossier.problem),
    data: { reply: reply.uid },
  });
}
