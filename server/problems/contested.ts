import { sql } from '@prisma/client-runtime-utils';
import { groupBy } from '@/machines/group-by';
import { LedgerError } from '@/server/errors';
import { subjectOf } from '@/server/store/event';
import type { Problem } from '@/server/store/generated/client';
import type { Rows } from '@/server/store/rows';
import { streamOfProblem } from './find';

// The fold of a stream finds the conflicts within it. Those that span streams are read from the rows.

/** The decisions that all follow one `root`, and the ones among them of which only one may stand. */
export interface Heirs {
  root: string;
  all: string[];
  rivals: string[];
}

/** The uids of the problems, records and work logs that are in a conflict. */
export async function contestedUids(db: Rows): Promise<Set<string>> {
  return new Set([
    ...(await db.conflict.findMany({ select: { stream: true } })).map(subjectOf),
    ...(await contestedAcrossStreams(db)),
  ]);
}

export async function isContested(db: Rows, { uid }: { uid: string }): Promise<boolean> {
  return (await contestedUids(db)).has(uid);
}

/** A new approval takes the place of one that a merge has lost, so that alone is no obstacle. */
export async function isHeldByConflict(db: Rows, problem: Problem): Promise<boolean> {
  const own = await db.conflict.findMany({ where: { stream: streamOfProblem(problem) } });
  const isOpen = own.some(({ kind }) => kind !== 'lostApproval');
  return isOpen || (await contestedAcrossStreams(db)).includes(problem.uid);
}

/** The events whose commands call `requireUncontested`. */
export const HELD_BY_CONFLICT = [
  'problem.approved',
  'approval.amended',
  'building.waived',
  'sending.started',
];

export async function requireUncontested(db: Rows, problem: Problem): Promise<void> {
  if (!(await isHeldByConflict(db, problem))) return;

  throw new LedgerError(
    'refused',
    `Problem #${problem.number} has a conflict that you have not settled.`,
    `Choose what to keep, on its page or with \`dlg conflicts ${problem.number}\`.`,
  );
}

/** The live problems whose parent another copy has deleted. */
export async function orphansIn(db: Rows): Promise<string[]> {
  const rows = await db.$queryRaw<{ uid: string }[]>(sql`
    SELECT child.uid FROM Problem parent CROSS JOIN Problem child ON child.parentUid = parent.uid
    WHERE parent.deletedWith > '' AND +child.deletedWith IS NULL`);
  return rows.map(({ uid }) => uid);
}

/** For each decision that has been revisited or superseded in more ways than one, or in a circle. */
export async function heirsIn(db: Rows): Promise<Heirs[]> {
  const heirs = await db.$queryRaw<
    { root: string; uid: string; after: string; status: string | null }[]
  >(sql`
    WITH RECURSIVE link(after, uid) AS (
      SELECT predecessorUid, successorUid FROM Succession WHERE NOT imported
      UNION SELECT revisitsUid, problemUid FROM ProblemMemory WHERE revisitsUid > ''
    ), heir(root, after, uid) AS (
      SELECT after, after, uid FROM link
      WHERE after IN (SELECT after FROM link GROUP BY after HAVING count(*) > 1)
      UNION SELECT root, link.after, link.uid FROM heir JOIN link ON link.after = heir.uid
    )
    SELECT root, after, uid, status FROM heir LEFT JOIN DecisionRecord USING (uid)
    ORDER BY root, createdAt, uid`);

  const forks = [...groupBy(heirs, ({ root }) => root)].map(([root, own]) => {
    const active = own.filter(({ status }) => status === 'active');
    // Two copies may each have kept another, which leaves each superseded by the other.
    const mutual = own.filter((a) => own.some((b) => a.after === b.uid && b.after === a.uid));
    const rivals = [...new Set((active.length > 0 ? active : mutual).map(({ uid }) => uid))];
    return { root, all: own.map(({ uid }) => uid), rivals: rivals.length > 1 ? rivals : [] };
  });
  const known = new Set(forks.flatMap(({ rivals }) => rivals));
  const circles = (await circlesIn(db)).filter(({ root }) => !known.has(root));
  return [...forks, ...circles];
}

/** Copies can supersede each other's decisions, and then none of those stands. */
async function circlesIn(db: Rows): Promise<Heirs[]> {
  const links = await db.$queryRaw<{ uid: string; next: string }[]>(sql`
    SELECT predecessorUid AS uid, min(successorUid) AS next
    FROM Succession CROSS JOIN DecisionRecord ON uid = predecessorUid
    WHERE NOT imported AND status = 'superseded'
    GROUP BY predecessorUid HAVING count(*) = 1`);
  const unvisited = new Map(links.map(({ uid, next }) => [uid, next]));

  return links.flatMap(({ uid }) => {
    const way: string[] = [];
    let at = uid;
    for (let next = unvisited.get(at); next; next = unvisited.get(at)) {
      unvisited.delete(at);
      way.push(at);
      at = next;
    }
    const rivals = way.includes(at) ? way.slice(way.indexOf(at)).sort() : [];
    return rivals.length > 1 ? [{ root: rivals[0] ?? at, all: rivals, rivals }] : [];
  });
}

/** The problems that revisit a decision whose own fate is in a conflict, each with that decision. */
export function revisitsInDoubt(db: Rows): Promise<{ uid: string; revisits: string }[]> {
  return db.$queryRaw(sql`
    SELECT problemUid AS uid, revisitsUid AS revisits
    FROM Conflict CROSS JOIN ProblemMemory ON revisitsUid = substr(stream, instr(stream, ':') + 1)
    WHERE slot IN ('decision', 'successor') AND kind <> 'lostApproval'`);
}

async function contestedAcrossStreams(db: Rows): Promise<string[]> {
  return [
    ...(await revisitsInDoubt(db)).map(({ uid }) => uid),
    ...(await orphansIn(db)),
    ...(await heirsIn(db)).flatMap(({ rivals }) => rivals),
  ];
}
