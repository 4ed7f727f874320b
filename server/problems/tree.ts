import { AT_TERMINAL } from '@/machines/problem/authors';
import { LedgerError } from '@/server/errors';
import { requireNoJobOn } from '@/server/jobs/queries';
import { limits } from '@/server/limits';
import type { Db } from '@/server/store/db';
import type { Problem } from '@/server/store/generated/client';
import { sha256 } from '@/server/store/hashes';
import { newIdentity } from '@/server/store/numbers';
import type { RowsTransaction, Transaction } from '@/server/store/store';
import {
  problemCreated,
  problemDeleted,
  problemEdited,
  problemMoved,
  problemRestored,
} from './events';
import { ancestorsOf, notFound, requireProblem, streamOfProblem } from './find';
import { editedTexts } from './seen';

export interface NewProblem {
  title: string;
  context: string;
  parentId?: number | null;
}

/** With the `externalKey` of a problem that exists, even a deleted one, it changes nothing. */
export async function createProblem(
  tx: RowsTransaction,
  {
    title,
    context,
    parentId,
    externalKey,
    atTerminal,
  }: NewProblem & { externalKey?: string; atTerminal?: boolean },
  uidOpening = '',
): Promise<{ problemId: number }> {
  const keyedUid = externalKey === undefined ? undefined : uidFor(externalKey);
  const existing = keyedUid && (await tx.rows.problem.findUnique({ where: { uid: keyedUid } }));
  if (existing) return { problemId: existing.number };

  const parent = parentId ? await requireProblem(tx.rows, parentId) : null;
  if (parent) requireRoom((await ancestorsOf(tx.rows, parent)).length + 2);

  const fresh = await newIdentity(tx.rows, 'problem');
  const identity = { ...fresh, uid: keyedUid ?? uidOpening + fresh.uid.slice(uidOpening.length) };
  await tx.append(problemCreated, {
    stream: streamOfProblem(identity),
    data: { ...identity, parent: parent?.uid ?? null },
    texts: { title, context },
    origin:
      atTerminal && tx.origin.authority === 'agent' && tx.origin.channel === 'cli'
        ? { actor: AT_TERMINAL }
        : undefined,
  });
  return { problemId: identity.number };
}

type Texts = Partial<Pick<Problem, 'title' | 'context'>>;

export async function editProblem(
  tx: Transaction,
  input: Texts & { problemId: number; seen?: Texts },
): Promise<void> {
  const problem = await requireProblem(tx.db, input.problemId);
  const { title, context } = problem;
  const texts = editedTexts('The problem', { title, context }, input);
  if (texts) await tx.append(problemEdited, { stream: streamOfProblem(problem), data: {}, texts });
}

/** Under another problem, or with null to the top. Its sub-problems go with it. */
export async function moveProblem(
  tx: Transaction,
  { problemId, parentId }: { problemId: number; parentId: number | null },
): Promise<void> {
  const problem = await requireProblem(tx.db, problemId);
  const parent = parentId === null ? null : await requireProblem(tx.db, parentId);
  const data = { from: problem.parentUid, parent: parent?.uid ?? null };
  if (data.parent === data.from) return;

  const above = parent ? [...(await ancestorsOf(tx.db, parent)), parent] : [];
  if (above.some(({ uid }) => uid === problem.uid)) {
    throw new LedgerError(
      'refused',
      `Problem #${problemId} cannot be part of itself, or of one of its own sub-problems.`,
      'Choose another parent, or first move that sub-problem out.',
    );
  }
  requireRoom(above.length + (await levelsOf(tx.db, problem)));

  await tx.append(problemMoved, { stream: streamOfProblem(problem), data });
}

/** Takes the sub-problems with it. Nothing is destroyed, and `restoreProblem` undoes it. */
export async function deleteProblem(
  tx: Transaction,
  { problemId }: { problemId: number },
): Promise<{ deleted: number }> {
  const root = await requireProblem(tx.db, problemId);
  const problems = await withDescendants(tx.db, root);

  for (const problem of problems) {
    await requireNoJobOn(tx.db, problem.uid);
    await tx.append(problemDeleted, { stream: streamOfProblem(problem), data: { root: root.uid } });
  }
  return { deleted: problems.length };
}

/** Brings back everything that was deleted with the problem, and any deleted problem above it. */
export async function restoreProblem(
  tx: Transaction,
  { problemId }: { problemId: number },
): Promise<void> {
  const problem = await tx.db.problem.findUnique({ where: { number: problemId } });
  if (!problem) throw notFound('problem', problemId);

  // With nothing deleted, the chart gives the reason for refusing.
  if ((await restoreAround(tx, problem)) === 0)
    await tx.append(problemRestored, { stream: streamOfProblem(problem), data: {} });
}

/** Also for a live problem, whose deletion a merge may have undone in part. Returns how many. */
export async function restoreAround(tx: Transaction, problem: Problem): Promise<number> {
  const line = [...(await ancestorsOf(tx.db, problem)), problem];
  const deletions = line.map(({ deletedWith, uid }) => deletedWith ?? uid);
  const deleted = await tx.db.problem.findMany({ where: { deletedWith: { in: deletions } } });

  for (const each of deleted)
    await tx.append(problemRestored, { stream: streamOfProblem(each), data: {} });
  return deleted.length;
}

function requireRoom(depth: number): void {
  if (depth <= limits.problemDepth) return;

  throw new LedgerError(
    'too_large',
    `Problems nest at most ${limits.problemDepth} deep.`,
    'Put it higher in the tree.',
  );
}

/** Its own level, and those below it. Deleted problems count, because they can be restored. */
async function levelsOf(db: Db, root: Problem): Promise<number> {
  const found = [{ uid: root.uid, level: 1 }];
  for (const { uid, level } of found) {
    const children = await db.problem.findMany({
      where: { parentUid: uid },
      select: { uid: true },
    });
    for (const child of children) found.push({ uid: child.uid, level: level + 1 });
  }
  return found.at(-1)?.level ?? 1;
}

/** Derived, so that the key needs no storing and still holds after an export or a sync. */
function uidFor(externalKey: string): string {
  return sha256(`problem:${externalKey}`).slice(0, 32);
}

async function withDescendants(db: Db, root: Problem): Promise<Problem[]> {
  const found = [root];
  for (const { uid } of found) {
    found.push(...(await db.problem.findMany({ where: { parentUid: uid, deletedWith: null } })));
  }
  return found;
}
