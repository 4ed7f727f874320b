import { today } from '@/server/problems/calendar';
import { requireProblem, streamOfProblem } from '@/server/problems/find';
import { editedTexts } from '@/server/problems/seen';
import { fromJson } from '@/server/store/db';
import type { Rows } from '@/server/store/rows';
import type { Transaction } from '@/server/store/store';
import { currentOf, isKept, pendingRevisitOf, predecessorsOf, successorsOf } from './chain';
import { summaryOf } from './find';
import { domainSet } from './problem-events';
import { DEFAULT_DOMAIN, type RecordDetail, type RecordSummary } from './types';

/** A problem's place in the memory. */
export interface ProblemMemory extends Pick<RecordDetail, 'current' | 'revisitedIn'> {
  domain: string;
  /** The record that it was opened to revisit. `supersededByThis` once it has been approved. */
  revisits: (RecordSummary & { supersededByThis: boolean }) | null;
  /** The others that it has superseded, because the person chose so in approving it. */
  displaced: RecordSummary[];
  supersededBy: RecordSummary | null;
  /** The day on which its deferral comes back to the inbox, and whether that has come. */
  returnsOn: string | null;
  isDue: boolean;
}

export async function memoryOfProblem(db: Rows, { uid }: { uid: string }): Promise<ProblemMemory> {
  const memory = await db.problemMemory.findUnique({ where: { problemUid: uid } });
  const record = await db.decisionRecord.findUnique({ where: { uid } });
  const successor = record && (await successorsOf(db, record)).at(0);
  const current = record && (await currentOf(db, record));
  const chosen = fromJson<string[]>(memory?.displaces ?? '[]');
  const predecessors = chosen.length > 0 ? await predecessorsOf(db, { uid }) : [];
  const returnsOn = memory?.returnsOn ?? null;

  return {
    domain: memory?.domain ?? DEFAULT_DOMAIN,
    revisits: memory?.revisitsUid ? await revisited(db, memory.revisitsUid, uid) : null,
    displaced: predecessors
      .filter((row) => chosen.includes(row.uid) && row.uid !== memory?.revisitsUid)
      .map(summaryOf),
    supersededBy: successor ? summaryOf(successor) : null,
    current: current && summaryOf(current),
    revisitedIn: record && (await pendingRevisitOf(db, record)),
    returnsOn,
    isDue: returnsOn !== null && returnsOn <= today(),
  };
}

async function revisited(
  db: Rows,
  predecessorUid: string,
  successorUid: string,
): Promise<ProblemMemory['revisits']> {
  const old = await db.decisionRecord.findUnique({ where: { uid: predecessorUid } });
  if (!old || !isKept(old)) return null;

  const links = await db.succession.count({ where: { predecessorUid, successorUid } });
  return { ...summaryOf(old), supersededByThis: links > 0 };
}

/** A domain files a decision and is no part of it, so an approval does not rest on it. */
export async function setDomain(
  tx: Transaction,
  { problemId, ...edit }: { problemId: number; domain: string; seen?: { domain?: string } },
): Promise<void> {
  const problem = await requireProblem(tx.db, problemId);
  const memory = await tx.db.problemMemory.findUnique({ where: { problemUid: problem.uid } });
  const texts = editedTexts('The problem', { domain: memory?.domain ?? DEFAULT_DOMAIN }, edit);
  if (texts) await tx.append(domainSet, { stream: streamOfProblem(problem), data: {}, texts });
}
