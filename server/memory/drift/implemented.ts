import { findQuote, isTrivial, searchable } from '@/server/problems/quotes/find-quote';
import type { RestingQuote } from '../governed/resting';
import { traceOfQuote, type WorkTrace } from '../governed/traces';

/** Evidence often quotes the very code that the decision is to replace. */
export function isRemovedBy(work: WorkTrace[], quote: RestingQuote): boolean {
  const cuts = work.find(({ path }) => path === quote.path)?.cuts ?? [];
  const later = cuts.flatMap(({ at, lines }) => (at >= quote.since ? lines : []));

  // Any line counts, because a long quote can reach beyond what was changed.
  const removed = searchable(later.join('\n'));
  return traceOfQuote(quote).lines.some(
    (line) => !isTrivial(line) && findQuote(removed, line).length > 0,
  );
}
