import { LedgerError } from '@/server/errors';
import { problemRestored } from '@/server/problems/events';
import { problemStateOf, streamOfProblem } from '@/server/problems/find';
import { fromJson, type Db } from '@/server/store/db';
import { subjectOf } from '@/server/store/event';
import type { DecisionRecord } from '@/server/store/generated/client';
import type { Rows } from '@/server/store/rows';
import type { Transaction } from '@/server/store/store';
import { currentOf, heirsOf } from './chain';
import { labelOfRecord } from './find';
import { predecessorsChosen } from './problem-events';
import { markReinstated, markSuperseded } from './write';

/** Runs a command that can delete, restore or undecide problems, and settles what they revisit. */
export async function keepingSuccession<Input, Result>(
  tx: Transaction,
  command: (tx: Transaction, input: Input) => Promise<Result>,
  input: Input,
): Promise<Result> {
  const touched = new Set<string>();
  const restored: string[] = [];
  const append: Transaction['append'] = (eventType, draft) => {
    touched.add(subjectOf(draft));
    if (eventType.type === problemRestored.type) restored.push(subjectOf(draft));
    return tx.append(eventType, draft);
  };

  const result = await command({ ...tx, append }, input);
  // What was approved while one was deleted supersedes it on its return.
  for (const uid of restored) for (const each of await revisitsOf(tx.db, uid)) touched.add(each);

  for (const uid of touched) await settleSuccession(tx, { uid });
  return result;
}

/**
 * A problem supersedes the record that it revisits, and those that it was chosen to displace, for as
 * long as it has an approval and lives.
 */
export async function settleSuccession(tx: Transaction, problem: { uid: string }): Promise<void> {
  const predecessors = await replacedBy(tx.db, problem.uid);
  if (predecessors.length === 0) return;

  const { value, context } = await problemStateOf(tx.db, problem);
  // Once it has been superseded in turn, deleting it must not bring the oldest decision back.
  const prevails = value === 'superseded' || (context.approval !== null && !context.deleted);

  await (prevails ? prevailOver : giveWay)(tx, problem, predecessors);
}

/** Says which records an approval displaces. Those that an earlier one did, and it does not, stand again. */
export async function displace(
  tx: Transaction,
  problem: { uid: string },
  predecessors: string[],
): Promise<void> {
  const before = await displacedBy(tx.db, problem);
  const spared = before.filter((uid) => !predecessors.includes(uid));
  if (spared.length === 0 && before.length === predecessors.length) return;

  await tx.append(predecessorsChosen, { stream: streamOfProblem(problem), data: { predecessors } });
  await giveWay(tx, problem, spared);
}

export async function displacedBy(db: Rows, { uid }: { uid: string }): Promise<string[]> {
  const memory = await db.problemMemory.findUnique({ where: { problemUid: uid } });
  return fromJson(memory?.displaces ?? '[]');
}

export async function revisitedUidOf(db: Rows, problemUid: string): Promise<string | null> {
  return (await db.problemMemory.findUnique({ where: { problemUid } }))?.revisitsUid ?? null;
}

async function replacedBy(db: Rows, uid: string): Promise<string[]> {
  const revisited = await revisitedUidOf(db, uid);
  return [...(revisited ? [revisited] : []), ...(await displacedBy(db, { uid }))];
}

/** These records, those that they revisited or displaced, and so on through each that `goesOn`. */
async function lineFrom(
  db: Db,
  first: string[],
  goesOn: (old: DecisionRecord) => boolean = () => true,
): Promise<DecisionRecord[]> {
  const uids = new Set(first);
  const line: DecisionRecord[] = [];
  for (const uid of uids) {
    const old = await db.decisionRecord.findUnique({ where: { uid } });
    if (old) line.push(old);
    if (old && goesOn(old)) for (const each of await replacedBy(db, uid)) uids.add(each);
  }
  return line;
}

async function prevailOver(
  tx: Transaction,
  problem: { uid: string },
  predecessors: string[],
): Promise<void> {
  const isVoid = ({ status }: DecisionRecord): boolean => ['deleted', 'undecided'].includes(status);
  const own = await tx.db.decisionRecord.findUnique({ where: { uid: problem.uid } });
  // After a conflict, the record that it was to replace may have been kept in its place.
  const spared = [problem, ...(own ? await heirsOf(tx.db, own) : [])].map(({ uid }) => uid);

  for (const old of await lineFrom(tx.db, predecessors, isVoid)) {
    if (isVoid(old) || spared.includes(old.uid) || (await isLinked(tx.db, old, problem))) continue;
    if (await canBeSuperseded(tx, old)) await markSuperseded(tx, old, problem);
  }
}

async function giveWay(
  tx: Transaction,
  problem: { uid: string },
  predecessors: string[],
): Promise<void> {
  const reinstated = [];
  for (const old of await lineFrom(tx.db, predecessors)) {
    if (!(await isLinked(tx.db, old, problem))) continue;
    await markReinstated(tx, old, problem);
    reinstated.push(old);
  }

  // One that was deleted while it was superseded gives way in its turn.
  for (const old of reinstated) await settleSuccession(tx, old);
}

async function isLinked(db: Db, old: DecisionRecord, successor: { uid: string }): Promise<boolean> {
  const where = { ownerUid: old.uid, successorUid: successor.uid, imported: false };
  return (await db.succession.count({ where })) > 0;
}

/** The problems that revisit or displace one, and those that follow them, nearest first. */
async function revisitsOf(db: Db, uid: string): Promise<string[]> {
  const found = new Set([uid]);
  for (const revisitsUid of found) {
    const revisits = await db.problemMemory.findMany({
      where: { OR: [{ revisitsUid }, { displaces: { contains: revisitsUid } }] },
    });
    for (const { problemUid } of revisits) found.add(problemUid);
  }
  return [...found].slice(1);
}

/** One that was meanwhile superseded by another is left as it is. */
async function canBeSuperseded({ db }: Transaction, old: DecisionRecord): Promise<boolean> {
  if (old.kind !== 'problem') return (await currentOf(db, old)) === null;

  if ((await problemStateOf(db, old)).value === 'sending') {
    throw new LedgerError(
      'busy',
      `This would supersede ${labelOfRecord(old)}, which is being implemented.`,
      'Wait for that implementation to end, or cancel it.',
    );
  }
  return old.status === 'active';
}
