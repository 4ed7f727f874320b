import type { ReactNode } from 'react';
import { formatCost, formatTokens } from '@/components/ui/format';
import type { Column } from '@/components/ui/table';
import { partsOfInput, partsOfOutput, type UsageTotal } from './wording';

interface AmountProps {
  value: number | null | undefined;
  format: (value: number) => string;
  /** A quiet line beneath a reported amount. */
  note?: string | null;
}

/** An amount that a tool may not have reported, which is never shown as zero. */
export function Amount({ value, format, note }: AmountProps): ReactNode {
  if (typeof value !== 'number')
    return <span className="text-faint font-normal">Not reported</span>;

  return (
    <>
      {format(value)} {note && <span className="text-faint block text-xs font-normal">{note}</span>}
    </>
  );
}

export function Cost({ total: { costUsd, runs, runsWithCost } }: { total: UsageTotal }): ReactNode {
  const note = runsWithCost < runs ? `for ${runsWithCost} of ${runs} runs` : null;

  return <Amount value={costUsd} format={formatCost} note={note} />;
}

type Tokens = Pick<
  UsageTotal,
  'inputTokens' | 'outputTokens' | 'cacheReadTokens' | 'cacheWriteTokens' | 'reasoningTokens'
>;

export function tokenColumns<Row>(tokensOf: (row: Row) => Tokens | null): Column<Row>[] {
  const columns = [
    { header: 'Input tokens', className: 'w-64', field: 'inputTokens', partsOf: partsOfInput },
    { header: 'Output tokens', className: 'w-40', field: 'outputTokens', partsOf: partsOfOutput },
  ] as const;

  return columns.map(({ field, partsOf, ...column }) => ({
    ...column,
    numeric: true,
    cell(row) {
      const tokens = tokensOf(row);
      return (
        <Amount value={tokens?.[field]} format={formatTokens} note={tokens && partsOf(tokens)} />
      );
    },
  }));
}
