import { quotedLines } from '@/server/problems/quotes/find-quote';
import { textOf } from '@/server/store/log';
import { MASK } from '@/server/store/redaction';
import type { Rows } from '@/server/store/rows';
import { fileChangesIn } from './file-changes';
import { workInPlace, type RestingQuote } from './resting';
import { keyOf } from './tokens';

/** The lines by which a decision's code is known again, in the file that had them then. */
export interface Trace {
  path: string;
  since: string;
  lines: string[];
  /** The keys of the lines that were around them, or that they replaced. */
  earlier: Set<string>;
}

export interface WorkTrace extends Trace {
  /** The latest sending that changed the file, and its position in that diff. */
  key: string;
  /** The lines that it took out of what was there before. */
  removed: string[];
  /** All that each run took out, with when it began. */
  cuts: { at: string; lines: string[] }[];
}

/** What a problem's implementation added to each file, less what its own later runs took out. */
export async function tracesOfWork(db: Rows, problemUid: string): Promise<WorkTrace[]> {
  const traces = new Map<string, WorkTrace>();

  for (const { uid, changesEventId, createdAt } of await workInPlace(db, problemUid)) {
    const changes = fileChangesIn(await textOf(db, changesEventId, 'diff'));
    for (const [index, change] of changes.entries()) {
      const path = change.to ?? change.from;
      if (path === null) continue;

      const before = traces.get(path);
      const own = new Set(before?.lines.map(keyOf));
      const removed = new Set(change.removed.map(keyOf));
      traces.set(path, {
        path,
        since: before?.since ?? createdAt,
        key: `${uid}:${index}`,
        lines: [
          ...(before?.lines.filter((line) => !removed.has(keyOf(line))) ?? []),
          ...change.added.filter((line) => !line.includes(MASK)),
        ],
        removed: [
          ...(before?.removed ?? []),
          ...change.removed.filter((line) => !own.has(keyOf(line))),
        ],
        cuts: [...(before?.cuts ?? []), { at: createdAt, lines: change.removed }],
        earlier: new Set([...(before?.earlier ?? []), ...removed, ...change.context.map(keyOf)]),
      });
    }
  }
  return [...traces.values()];
}

export function traceOfQuote({ path, since, quote }: RestingQuote): Trace {
  return { path, since, lines: quotedLines(quote), earlier: new Set() };
}
