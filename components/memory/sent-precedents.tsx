import { useQuery } from '@tanstack/react-query';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { useTRPC } from '@/components/api/trpc';
import type { Problem } from '@/components/problem/types';
import { plural } from '@/components/ui/format';
import { InlineCode } from '@/components/ui/inline-code';
import { Section } from '@/components/ui/section';
import { recordHref } from './address';
import { Standing } from './standing';
import type { RecordSummary } from './types';

/** What the primary was given; before its first prompt, what seems related. */
export default function SentPrecedents({ problem }: { problem: Problem }): ReactNode {
  const trpc = useTRPC();
  const { id, title, context } = problem;
  const { data: sent } = useQuery(trpc.search.sentPrecedents.queryOptions({ problemId: id }));
  const { data: related = [] } = useQuery(
    trpc.search.precedents.queryOptions(
      { title, context: context.slice(0, 4000), exceptProblemId: id },
      // A search of the whole ledger is too much to repeat at each event of a running job.
      { enabled: sent === null, meta: { live: false } },
    ),
  );

  const { records, deleted } = sent ?? { records: related, deleted: 0 };
  if (records.length + deleted === 0) return null;

  return (
    <Section
      title={sent ? 'Precedents' : 'Related decisions'}
      description={sent && 'Sent to the primary with its latest prompt.'}
      className="space-y-1"
    >
      <ul>
        {records.map((record) => (
          <Precedent key={record.id} record={record} />
        ))}
      </ul>
      {deleted > 0 && <p className="text-faint">{plural(deleted, 'problem')}, since deleted.</p>}
    </Section>
  );
}

function Precedent({ record }: { record: RecordSummary }): ReactNode {
  return (
    <li>
      <Link
        href={recordHref(record.id)}
        className="hover:bg-hover -mx-2 block space-y-0.5 rounded-md px-2 py-1.5"
      >
        <span className="line-clamp-2">
          <InlineCode text={record.title} />
        </span>{' '}
        <span className="text-muted line-clamp-2 text-xs">
          <InlineCode text={record.outcome} />
        </span>{' '}
        <span className="text-faint flex flex-wrap items-center gap-1.5 text-xs">
          <Standing record={record} /> {record.label}
        </span>
      </Link>
    </li>
  );
}
