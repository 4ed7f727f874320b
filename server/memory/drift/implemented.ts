import { parsePatch } from 'diff';
import { findQuote, isTrivial, searchable } from '@/server/problems/quotes/find-quote';
import { linesOf } from '@/server/problems/quotes/project-file';
import type { Db } from '@/server/store/db';
import { textOf } from '@/server/store/log';
import type { RestingQuote } from './standing';

/**
 * Evidence often quotes the very code that the decision is to replace. These are the quotes that
 * the recorded diff of its own implementation took out, so their going is no drift.
 */
export async function removedByImplementation(
  db: Db,
  problemUid: string,
  quotes: RestingQuote[],
): Promise<Set<RestingQuote>> {
  const sendings = await db.sending.findMany({ where: { problemUid, reverted: false } });
  const removed = new Set<RestingQuote>();

  for (const { changesEventId, inCopy, appliedEventId } of sendings) {
    if (!changesEventId || (inCopy && !appliedEventId)) continue;

    for (const { oldFileName, hunks } of patchesIn(await textOf(db, changesEventId, 'diff'))) {
      const lines = hunks.flatMap((hunk) => hunk.lines);
      const inFile = quotes.filter(({ path }) => oldFileName === `a/${path}`);
      for (const quote of inFile) if (takesOut(lines, quote.quote)) removed.add(quote);
    }
  }
  return removed;
}

/** A diff that was redacted, or made by another program, may not parse. It then excuses nothing. */
function patchesIn(diff: string): ReturnType<typeof parsePatch> {
  try {
    return parsePatch(diff);
  } catch {
    return [];
  }
}

/** A long quote can reach beyond a hunk, so its lines and pairs of lines are tried too. */
function takesOut(hunkLines: string[], quote: string): boolean {
  const side = (other: string): ReturnType<typeof searchable> => {
    const kept = hunkLines.filter((line) => !line.startsWith(other));
    return searchable(kept.map((line) => line.slice(1)).join('\n'));
  };
  const [before, after] = [side('+'), side('-')];

  const lines = linesOf(quote).filter((line) => line.trim() !== '');
  const pairs = lines.slice(1).map((line, index) => `${lines[index]}\n${line}`);
  return [quote, ...lines, ...pairs]
    .filter((part) => !isTrivial(part))
    .some((part) => findQuote(before, part).length > 0 && findQuote(after, part).length === 0);
}
