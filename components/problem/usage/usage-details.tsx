import Link from 'next/link';
import type { ReactNode } from 'react';
import { problemHref } from '@/components/shell/navigation';
import { Badge } from '@/components/ui/badge';
import { Card } from '@/components/ui/card';
import { formatDuration } from '@/components/ui/format';
import { InlineCode } from '@/components/ui/inline-code';
import { Table, type Column } from '@/components/ui/table';
import { Amount, Cost, tokenColumns } from './amount';
import { RunsTable } from './runs-table';
import { type Usage, type UsageTotal } from './wording';

const AMOUNTS: Column<UsageTotal>[] = [
  { header: 'Runs', numeric: true, className: 'w-16', cell: ({ runs }) => runs },
  { header: 'Cost', numeric: true, className: 'w-36', cell: (total) => <Cost total={total} /> },
  ...tokenColumns<UsageTotal>((total) => total),
  {
    header: 'Time',
    numeric: true,
    className: 'w-28',
    cell: ({ durationMs }) => <Amount value={durationMs} format={formatDuration} />,
  },
];

export function UsageDetails({ usage }: { usage: Usage }): ReactNode {
  return (
    <>
      <Breakdown by="Round" rows={usage.byRound} name={roundName} />
      <Breakdown by="Problem" rows={usage.byProblem} name={problemName} />
      <Breakdown by="Agent" rows={usage.byAgent} name={({ name }) => name} />
      <Breakdown by="Model" rows={usage.byModel} name={({ name }) => name} />
      {usage.runs.length > 0 && <RunsTable runs={usage.runs} />}
    </>
  );
}

interface BreakdownProps<Row> {
  by: string;
  rows: Row[];
  name: (row: Row) => ReactNode;
}

function Breakdown<Row extends UsageTotal>({ by, rows, name }: BreakdownProps<Row>): ReactNode {
  if (rows.length === 0) return null;

  const naming: Column<Row> = {
    header: by,
    rowHeader: true,
    className: 'min-w-32',
    cell: (row) => (
      <>
        {name(row)} {row.partialRuns > 0 && <Badge tone="warning">Partial</Badge>}
      </>
    ),
  };

  return (
    <Card flush>
      <Table<Row>
        label={`Usage by ${by.toLowerCase()}`}
        columns={[naming, ...AMOUNTS]}
        rows={rows}
        rowKey={(row) => rows.indexOf(row)}
      />
    </Card>
  );
}

function roundName({ round }: Usage['byRound'][number]): string {
  return round === null ? 'Outside the debate' : `Round ${round}`;
}

function problemName({ problemId, title, deleted }: Usage['byProblem'][number]): ReactNode {
  if (deleted) return `#${problemId} ${title} (deleted)`;

  return (
    <Link href={problemHref(problemId, 'activity')} className="link">
      #{problemId} <InlineCode text={title} />
    </Link>
  );
}
