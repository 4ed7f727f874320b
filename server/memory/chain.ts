import { problemTags } from '@/machines/problem/chart';
import type { DecisionRecord } from '@/server/store/generated/client';
import type { Rows } from '@/server/store/rows';

type Row = DecisionRecord;
type End = 'predecessorUid' | 'successorUid';

/** By what every clone knows alike, so that they all name the same successor. */
function newestFirst(a: Row, b: Row): number {
  const keyOf = ({ date, createdAt, uid }: Row): string => `${date ?? createdAt} ${uid}`;
  return keyOf(a) < keyOf(b) ? 1 : -1;
}

export function successorsOf(db: Rows, { uid }: { uid: string }): Promise<Row[]> {
  return neighboursOf(db, uid, 'predecessorUid', 'successorUid');
}

export function predecessorsOf(db: Rows, { uid }: { uid: string }): Promise<Row[]> {
  return neighboursOf(db, uid, 'successorUid', 'predecessorUid');
}

/** Newest first. A deleted problem is passed through, so that it leaves no gap in its chain. */
async function neighboursOf(db: Rows, uid: string, from: End, to: End): Promise<Row[]> {
  const neighbours = new Map<string, Row>();
  const passed = new Set([uid]);

  for (const each of passed) {
    for (const link of await db.succession.findMany({ where: { [from]: each } })) {
      const row = await db.decisionRecord.findUnique({ where: { uid: link[to] } });
      if (row && isKept(row)) neighbours.set(row.uid, row);
      else if (row) passed.add(row.uid);
    }
  }
  return [...neighbours.values()].sort(newestFirst);
}

export function isKept({ status }: Row): boolean {
  return status !== 'deleted';
}

/** Its successor, that one's, and so on. */
export function heirsOf(db: Rows, row: Row): Promise<Row[]> {
  return follow(db, row, successorsOf);
}

/** What stands in place of a superseded record. Null for any other, or if no successor is known. */
export async function currentOf(db: Rows, row: Row): Promise<Row | null> {
  if (row.status !== 'superseded') return null;

  const later = await heirsOf(db, row);
  return later.find(({ status }) => status !== 'superseded') ?? later.at(-1) ?? null;
}

/** The record with those before and after it, oldest first. At a fork it takes the newest. */
export async function chainOf(db: Rows, row: Row): Promise<Row[]> {
  const earlier = await follow(db, row, predecessorsOf);
  const later = await heirsOf(db, row);
  const chain = [...earlier.toReversed(), row, ...later];
  return [...new Map(chain.map((each) => [each.uid, each])).values()];
}

/** Imported links can form a circle, so no record is visited twice. */
async function follow(db: Rows, start: Row, nextTo: typeof successorsOf): Promise<Row[]> {
  const path = new Map([[start.uid, start]]);
  for (const row of path.values()) {
    const next = (await nextTo(db, row)).find(({ uid }) => !path.has(uid));
    if (next) path.set(next.uid, next);
  }
  return [...path.values()].slice(1);
}

/** The live problem that was opened to revisit a record, and has not superseded it yet. */
export async function pendingRevisitOf(
  db: Rows,
  { uid, status }: Row,
): Promise<{ problemId: number; title: string } | null> {
  if (status === 'superseded') return null;

  const revisits = await db.problemMemory.findMany({ where: { revisitsUid: uid } });
  // With an order and a limit, SQLite would walk every problem by its number.
  const problems = await db.problem.findMany({
    where: {
      uid: { in: revisits.map(({ problemUid }) => problemUid) },
      deletedWith: null,
      state: { notIn: problemTags.statesWith('decided') },
    },
  });
  const [newest] = problems.toSorted((a, b) => b.number - a.number);
  return newest ? { problemId: newest.number, title: newest.title } : null;
}
