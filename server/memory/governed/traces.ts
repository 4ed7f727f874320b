import type { Comparison } from '@/server/checkpoints/compare';
import { quotedLines } from '@/server/problems/quotes/find-quote';
import { fromJson } from '@/server/store/db';
import { textOf } from '@/server/store/log';
import { MASK } from '@/server/store/redaction';
import type { Rows } from '@/server/store/rows';
import { fileChangesIn, type FileChange } from './file-changes';
import { workInPlace, type RestingQuote } from './resting';
import { isTelling, keyOf } from './tokens';

/** The lines by which a decision's code is known again, in the file that had them then. */
export interface Trace {
  path: string;
  since: string;
  lines: string[];
  /** The keys of the lines that were around them, or that they replaced. */
  earlier: Set<string>;
}

export interface WorkTrace extends Trace {
  /** The latest sending that changed the file, and its position among that sending's files. */
  key: string;
  /** The lines that it took out of what was there before. */
  removed: string[];
  /** What each run did to it, and the depth at which that reached the person's files. */
  runs: { depth: number; change: FileChange }[];
}

/** What a problem's implementation added to each file, less what its own later runs took out. */
export async function tracesOfWork(db: Rows, problemUid: string): Promise<WorkTrace[]> {
  const traces = new Map<string, WorkTrace>();

  for (const { uid, changesEventId, appliedEventId, createdAt } of await workInPlace(
    db,
    problemUid,
  )) {
    const changes = fileChangesIn(await textOf(db, changesEventId, 'diff'));
    const { depth } = await db.event.findUniqueOrThrow({
      where: { id: appliedEventId ?? changesEventId },
    });
    // A redaction can take a part out of the diff, but leaves this list its length.
    const { files } = fromJson<Comparison>(await textOf(db, changesEventId, 'summary'));
    const positions = new Map(files.map(({ path }, index) => [path, index]));

    for (const change of changes) {
      const path = change.to ?? change.from;
      if (path === null || !positions.has(path)) continue;

      const before = traces.get(path);
      const own = new Set(before?.lines.map(keyOf));
      const removed = new Set(change.removed.map(keyOf));
      traces.set(path, {
        path,
        since: before?.since ?? createdAt,
        key: `${uid}:${positions.get(path)}`,
        lines: [
          ...(before?.lines.filter((line) => !removed.has(keyOf(line))) ?? []),
          ...change.added,
        ],
        removed: [
          ...(before?.removed ?? []),
          ...change.removed.filter((line) => !own.has(keyOf(line))),
        ],
        runs: [...(before?.runs ?? []), { depth, change }],
        earlier: new Set([...(before?.earlier ?? []), ...removed, ...change.context.map(keyOf)]),
      });
    }
  }
  return [...traces.values()];
}

/** Whether a line of a trace is worth looking for. A masked one no longer matches the code. */
export function isSought(line: string): boolean {
  return isTelling(line) && !line.includes(MASK);
}

export function traceOfQuote({ path, since, quote }: RestingQuote): Trace {
  return { path, since, lines: quotedLines(quote), earlier: new Set() };
}
