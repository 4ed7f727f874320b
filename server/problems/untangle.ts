import { limits } from '@/server/limits';
import { subjectOf, type Origin } from '@/server/store/event';
import { dataOf, FOLD_ORDER } from '@/server/store/log';
import type { RowsTransaction } from '@/server/store/store';
import { moveUndone, problemMoved } from './events';

type Parents = Map<string, string | null>;

const BY_ITSELF: Partial<Origin> = { actor: 'dlg', authority: 'dlg' };

/**
 * Moves that were each sound in their own copy can together put a problem inside itself, or nest it
 * too deep. A fold sees one stream and cannot tell, so this follows whatever brings such moves in.
 * It takes back the latest one, which every copy picks alike. Returns the uids of their problems.
 */
export async function untangle(tx: RowsTransaction): Promise<string[]> {
  const moves = await tx.rows.event.findMany({
    where: { type: { in: [problemMoved.type, moveUndone.type] }, applied: true },
    orderBy: FOLD_ORDER,
  });
  if (moves.length === 0) return [];

  const lastMoves = new Map(moves.map((move) => [subjectOf(move), move]));
  const problems = await tx.rows.problem.findMany({
    select: { uid: true, parentUid: true },
    orderBy: { uid: 'asc' },
  });
  const parents: Parents = new Map(problems.map(({ uid, parentUid }) => [uid, parentUid]));
  const undone = new Set<string>();

  for (;;) {
    const [latest] = firstTangle(parents)
      .flatMap((uid) => lastMoves.get(uid) ?? [])
      .sort((a, b) => b.at.localeCompare(a.at) || b.id.localeCompare(a.id));
    if (!latest) return [...undone];

    // If the place that it came from is no better, the top always is.
    const uid = subjectOf(latest);
    const mayGoBack = latest.type === problemMoved.type && !undone.has(uid);
    const parent = mayGoBack ? dataOf(problemMoved, latest).from : null;

    const data = { from: parents.get(uid) ?? null, parent };
    await tx.append(moveUndone, { stream: latest.stream, data, origin: BY_ITSELF });
    parents.set(uid, parent);
    undone.add(uid);
  }
}

/** The problems whose links to their parents make a circle, or too long a line. None in a tree. */
function firstTangle(parents: Parents): string[] {
  for (const start of parents.keys()) {
    const line = [start];
    for (let above = parents.get(start); above; above = parents.get(above)) {
      if (line.includes(above)) return line.slice(line.indexOf(above));
      if (line.length === limits.problemDepth) return line;
      line.push(above);
    }
  }
  return [];
}
