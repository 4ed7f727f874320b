import { requireNoJobOn } from '@/server/jobs/queries';
import { labelOfRecord, summaryOf } from '@/server/memory/find';
import { keepingSuccession } from '@/server/memory/succession';
import { markReinstated, markSuperseded } from '@/server/memory/write';
import type { Heirs } from '@/server/problems/contested';
import { problemCreated, problemDeleted, problemMoved } from '@/server/problems/events';
import { streamOfProblem } from '@/server/problems/find';
import { deleteProblem, restoreAround } from '@/server/problems/tree';
import { fromJson } from '@/server/store/db';
import type { DecisionRecord, Problem } from '@/server/store/generated/client';
import type { Rows } from '@/server/store/rows';
import type { Transaction } from '@/server/store/store';
import { labelledWords, subjectOfProblem, WORK_STAYS, type Conflict, type Side } from './conflict';

export async function madeOf(db: Rows, id: string): Promise<Side['made']> {
  return db.event.findUnique({ where: { id }, select: { at: true, arrived: true } });
}

export async function conflictOfOrphan(db: Rows, child: Problem): Promise<Conflict> {
  const parent = await db.problem.findUniqueOrThrow({ where: { uid: child.parentUid ?? '' } });
  const lastOf = (problem: Problem, type: string): Promise<Side['made']> =>
    db.event.findFirst({
      where: { stream: streamOfProblem(problem), type },
      orderBy: { depth: 'desc' },
      select: { at: true, arrived: true },
    });
  const moved = await lastOf(child, problemMoved.type);

  return {
    identity: [child.uid, parent.uid],
    about: `One copy of the ledger deleted #${parent.number}, while another went on with this problem inside it.`,
    subjects: [subjectOfProblem(child)],
    sides: [
      {
        did: `Deleted #${parent.number} and all in it`,
        words: labelledWords({ Title: parent.title }),
        made: await lastOf(parent, problemDeleted.type),
        givesUp: [],
        keep: (tx) => keepingSuccession(tx, deleteProblem, { problemId: child.number }),
      },
      {
        did: `${moved ? 'Moved' : 'Created'} #${child.number} inside #${parent.number}`,
        words: labelledWords({ Title: child.title }),
        made: moved ?? (await lastOf(child, problemCreated.type)),
        givesUp: [],
        keep: (tx) => keepingSuccession(tx, restoreAround, child),
      },
    ],
  };
}

/** The one that is kept supersedes the others. */
export async function conflictOfHeirs(db: Rows, { root, rivals }: Heirs): Promise<Conflict> {
  const old = await db.decisionRecord.findUnique({ where: { uid: root } });
  const records: DecisionRecord[] = [];
  for (const uid of rivals)
    records.push(await db.decisionRecord.findUniqueOrThrow({ where: { uid } }));

  const sides: Side[] = [];
  for (const record of records) {
    const others = { problemUid: { in: rivals.filter((uid) => uid !== record.uid) } };
    const built = await db.sending.count({
      where: { ...others, outcome: 'sent', reverted: false },
    });
    sides.push({
      did: `${record.voice === 'agent' ? 'An agent recorded' : 'Decided'} ${labelOfRecord(record)}`,
      words: labelledWords({
        Decision: record.text,
        Constraints: fromJson<string[]>(record.constraints).join('\n'),
        Mind: built > 0 ? WORK_STAYS : undefined,
      }),
      made: await madeOf(db, record.eventId),
      givesUp: [],
      keep: (tx) => keepHeir(tx, record, records),
    });
  }

  return {
    identity: rivals,
    about: rivals.includes(root)
      ? 'Copies of the ledger have replaced these decisions with each other, so none of them stands.'
      : `${old ? labelOfRecord(old) : 'One decision'} has been replaced in different ways, and only one can stand.`,
    subjects: records.map((record) => {
      const { id: recordId, label, title, problemId } = summaryOf(record);
      return { label, title, problemId, recordId, log: null };
    }),
    sides,
  };
}

async function keepHeir(
  tx: Transaction,
  kept: DecisionRecord,
  all: DecisionRecord[],
): Promise<void> {
  for (const other of all.filter((each) => each !== kept)) {
    await requireNoJobOn(tx.db, other.uid);
    await reinstateOver(tx, kept, other);
    if (other.status === 'active') await markSuperseded(tx, other, kept);
  }
}

/** Another copy may have had `other` supersede it. */
export async function reinstateOver(
  tx: Transaction,
  kept: DecisionRecord,
  other: { uid: string },
): Promise<void> {
  const link = { ownerUid: kept.uid, predecessorUid: kept.uid, successorUid: other.uid };
  if ((await tx.rows.succession.count({ where: link })) === 0) return;

  await markReinstated(tx, kept, other);
}
