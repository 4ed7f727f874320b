import type { RouterOutputs } from '@/components/api/trpc';
import { formatCost, formatTokens, plural } from '@/components/ui/format';

export type Usage = RouterOutputs['usage']['summary'];
export type UsageTotal = Usage['total'];

/** One line, as in "$0.42 · 12.4K tokens in · 3.1K out". `soFar` is for work that goes on. */
export function describeUsage(total: UsageTotal, { soFar = false } = {}): string {
  const { costUsd, inputTokens, outputTokens } = total;
  const tokens = [
    ...(inputTokens === null ? [] : [`${formatTokens(inputTokens)} tokens in`]),
    ...(outputTokens === null ? [] : [`${formatTokens(outputTokens)} out`]),
  ];

  if (costUsd === null && tokens.length === 0) {
    return soFar ? 'No usage reported yet' : 'Usage not reported';
  }

  if (soFar) {
    return `${[...(costUsd === null ? [] : [formatCost(costUsd)]), ...tokens].join(' · ')} so far`;
  }

  return [
    costUsd === null ? 'Cost not reported' : formatCost(costUsd),
    ...(tokens.length > 0 ? tokens : ['tokens not reported']),
    ...(caveatsOf(total).length > 0 ? ['partial'] : []),
  ].join(' · ');
}

/** Why the totals may be lower than what was really used. */
export function caveatsOf({
  runs,
  runsWithCost,
  runsWithTokens,
  partialRuns,
}: UsageTotal): string[] {
  const ofAll = (count: number): string => `${count} of ${plural(runs, 'run')}`;

  return [
    isSome(runsWithCost, runs) && `Only ${ofAll(runsWithCost)} reported a cost.`,
    isSome(runsWithTokens, runs) && `Only ${ofAll(runsWithTokens)} reported tokens.`,
    partialRuns > 0 && `${plural(partialRuns, 'run')} did not finish, and may have used more.`,
  ].filter((caveat) => caveat !== false);
}

/** The shares of the input that the cache accounts for. They are not in addition to it. */
export function partsOfInput({
  cacheReadTokens,
  cacheWriteTokens,
}: Pick<UsageTotal, 'cacheReadTokens' | 'cacheWriteTokens'>): string | null {
  return including([cacheReadTokens, 'cached'], [cacheWriteTokens, 'written to cache']);
}

export function partsOfOutput({
  reasoningTokens,
}: Pick<UsageTotal, 'reasoningTokens'>): string | null {
  return including([reasoningTokens, 'reasoning']);
}

function including(...parts: [tokens: number | null, name: string][]): string | null {
  const named = parts.flatMap(([tokens, name]) =>
    tokens ? `${formatTokens(tokens)} ${name}` : [],
  );

  return named.length > 0 ? `incl. ${named.join(', ')}` : null;
}

function isSome(count: number, all: number): boolean {
  return count > 0 && count < all;
}
