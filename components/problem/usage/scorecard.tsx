import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { QueryError } from '@/components/api/query-view';
import { useTRPC, type RouterOutputs } from '@/components/api/trpc';
import { Card } from '@/components/ui/card';
import { Section } from '@/components/ui/section';
import { Table, type Column } from '@/components/ui/table';
import { Cost } from './amount';

type Row = RouterOutputs['reviews']['scorecard'][number];

const COLUMNS: Column<Row>[] = [
  {
    header: 'Reviewer',
    rowHeader: true,
    cell: ({ reviewer }) => <span className="font-medium">{reviewer}</span>,
  },
  count('Replies', 'replies'),
  count('Objections', 'objections'),
  count('Upheld', 'upheld'),
  count('Rejected', 'rejected'),
  count('Open', 'stillOpen'),
  count('Raised alone', 'raisedAlone'),
  count('Quotes not found', 'quotesNotFound'),
  count('Failed runs', 'failedRuns'),
  { header: 'Cost', numeric: true, cell: ({ usage }) => <Cost total={usage} /> },
];

/** A section of its own. Shows nothing until some reviewer has taken part. */
export function Scorecard(): ReactNode {
  const query = useQuery(useTRPC().reviews.scorecard.queryOptions());

  if (query.isLoadingError) return <QueryError query={query} />;
  if (!query.data?.length) return null;

  return (
    <Section title="Reviewer scorecard">
      <Card flush>
        <Table
          label="Counts by reviewer"
          columns={COLUMNS}
          rows={query.data}
          rowKey={({ reviewer }) => reviewer}
        />
      </Card>
      <p className="text-faint text-xs">
        Counts across all problems, not a score. Upheld and rejected come from your own rulings.
        Raised alone is a new point, or an objection that no other reviewer made.
      </p>
    </Section>
  );
}

function count(header: string, name: Exclude<keyof Row, 'reviewer' | 'usage'>): Column<Row> {
  return {
    header,
    numeric: true,
    className: 'whitespace-normal',
    cell: (row) => <span className={row[name] === 0 ? 'text-faint' : undefined}>{row[name]}</span>,
  };
}
