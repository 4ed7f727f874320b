import Link from 'next/link';
import type { ReactNode } from 'react';
import { withInlineCode } from '@/components/ui/inline-code';
import { InlineCode } from '@/components/ui/inline-code';
import { recordHref } from './address';
import { RecordDate, Standing } from './standing';
import type { RecordSummary } from './types';

export function Rows({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <ul aria-label={label} className="divide-y overflow-hidden rounded-lg border text-sm">
      {children}
    </ul>
  );
}

interface RowProps {
  href: string;
  title: ReactNode;
  badges: ReactNode;
  /** The quiet last line. */
  facts: ReactNode;
  children?: ReactNode;
}

/** The title's link covers the row. Any other link in it needs the class `relative`. */
export function Row({ href, title, badges, facts, children }: RowProps): ReactNode {
  return (
    <li className="hover:bg-hover relative space-y-0.5 px-4 py-2.5">
      <div className="flex flex-wrap items-start gap-x-3 gap-y-1">
        <Link
          dir="auto"
          href={href}
          className="min-w-0 flex-1 basis-56 text-left font-medium after:absolute after:inset-0"
        >
          {withInlineCode(title)}
        </Link>{' '}
        <span className="flex items-center gap-1.5">{badges}</span>
      </div>
      {children}
      <p className="text-faint text-xs">{facts}</p>
    </li>
  );
}

export function RecordRow({ record }: { record: RecordSummary }): ReactNode {
  return (
    <Row
      href={recordHref(record.id)}
      title={record.title}
      badges={<Standing record={record} />}
      facts={<RecordFacts record={record} />}
    >
      {record.outcome && (
        <p className="text-muted line-clamp-2">
          <InlineCode text={record.outcome} />
        </p>
      )}
    </Row>
  );
}

export function RecordFacts({ record }: { record: RecordSummary }): ReactNode {
  return (
    <>
      {record.label} · <bdi>{record.domain}</bdi> · <RecordDate date={record.date} />
    </>
  );
}
