import Link from 'next/link';
import type { ReactNode } from 'react';
import { InlineCode } from '@/components/ui/inline-code';
import { recordHref } from './address';
import { headlineOf } from './labels';
import { Standing } from './standing';
import type { RecordSummary } from './types';

/** What stands in place of a superseded record. */
export function CurrentDecision({ record }: { record: RecordSummary }): ReactNode {
  const outcome = record.problemId ? '' : record.outcome;

  return (
    <div className="min-w-0 flex-1 space-y-0.5">
      <p className="flex flex-wrap items-center gap-1.5">
        <span className="text-faint">Now {record.label}:</span>{' '}
        <Link href={recordHref(record.id)} className="link relative min-w-0">
          {headlineOf(record)}
        </Link>{' '}
        <Standing record={record} />
      </p>
      {outcome && (
        <p className="text-muted line-clamp-2">
          <InlineCode text={outcome} />
        </p>
      )}
    </div>
  );
}
