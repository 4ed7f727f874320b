import { answerWithdrawn, pointMerged, rulingWithdrawn } from '@/server/debate/events';
import { problemReopened, reopeningUndone } from '@/server/problems/events';
import type { Rows } from '@/server/store/rows';
import { requireNonePending } from '@/server/store/tombstones';
import { listed, plural } from '@/server/wording';

/** What this ledger has that the Go program's format cannot hold, in a sentence. Refuses as that export does. */
export async function leftOutOfGoFormat(db: Rows): Promise<string> {
  await requireNonePending(db);
  const events = ({ type }: { type: string }): Promise<number> =>
    db.event.count({ where: { type, applied: true } });

  const counts = {
    record: await db.decisionRecord.count({ where: { kind: 'light' } }),
    'work log': await db.workLog.count(),
    'deleted problem': await db.problem.count({ where: { deletedWith: { not: null } } }),
    succession: await db.succession.count(),
    'reopened decision': (await events(problemReopened)) - (await events(reopeningUndone)),
    'stale approval': await db.problem.count({ where: { state: 'staleApproval' } }),
    'withdrawn ruling': await events(rulingWithdrawn),
    'withdrawn answer': await events(answerWithdrawn),
    'merged concern': await events(pointMerged),
    'frozen brief': await db.approval.count(),
    prompt: await db.prompt.count(),
    diff: await db.sending.count({ where: { changesEventId: { not: null } } }),
    'check result': await db.sendingCheck.count(),
    'line comment': await db.sendingRemark.count({ where: { kind: 'comment' } }),
    'plan comment': await db.planComment.count(),
  };
  const parts = Object.entries(counts)
    .filter(([, count]) => count > 0)
    .map(([noun, count]) => plural(count, noun));
  return `It leaves out ${listed([...parts, 'the history of edits'])}.`;
}
