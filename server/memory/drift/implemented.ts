import { findQuote, isTrivial, searchable } from '@/server/problems/quotes/find-quote';
import type { RestingQuote } from '../governed/resting';
import { traceOfQuote, type WorkTrace } from '../governed/traces';
import type { PresentCode } from './present-code';

/** Whether it was quoted before its own approval was first built. */
export function precedesWork(work: WorkTrace[], { depth, approvalDepth }: RestingQuote): boolean {
  const depths = work.flatMap(({ runs }) => runs.map((run) => run.depth));
  const own = depths.filter((each) => each > approvalDepth);
  return own.length > 0 && own.every((each) => each > depth);
}

/** Evidence often quotes the very code that the decision is to replace. */
export function isRemovedBy(code: PresentCode, work: WorkTrace[], quote: RestingQuote): boolean {
  const later = work
    .filter((trace) => trace.path === quote.path || code.pathOf(trace) === code.pathOf(quote))
    .flatMap(({ runs }) => runs)
    .flatMap(({ depth, change }) => (depth > quote.depth ? change.removed : []));

  // Any line counts, because a long quote can reach beyond what was changed.
  const removed = searchable(later.join('\n'));
  return traceOfQuote(quote).lines.some(
    (line) => !isTrivial(line) && findQuote(removed, line).length > 0,
  );
}
