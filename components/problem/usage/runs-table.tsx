import type { ReactNode } from 'react';
import { Badge } from '@/components/ui/badge';
import { Card } from '@/components/ui/card';
import { formatCost, formatDuration, plural } from '@/components/ui/format';
import { RelativeTime } from '@/components/ui/relative-time';
import { Table, type Column } from '@/components/ui/table';
import { Amount, tokenColumns } from './amount';
import { type Usage } from './wording';

type Run = Usage['runs'][number];

const STAGE_LABELS: Record<Run['stage'], string> = {
  propose: 'Proposal',
  analyse: 'Analysis',
  review: 'Review',
  finalise: 'Final proposal',
  implement: 'Implementation',
  compare: 'Comparison',
};

const COLUMNS: Column<Run>[] = [
  { header: 'Run', rowHeader: true, className: 'min-w-52', cell: (run) => <RunName run={run} /> },
  {
    header: 'Cost',
    numeric: true,
    className: 'w-36',
    cell: ({ usage, sharedBy }) => (
      <Amount
        value={usage?.costUsd}
        format={formatCost}
        note={sharedBy > 1 ? `shared by ${sharedBy} problems` : null}
      />
    ),
  },
  ...tokenColumns<Run>(({ usage }) => usage),
  {
    header: 'Time',
    numeric: true,
    className: 'w-28',
    cell: (run) =>
      run.endedAt ? (
        <Amount value={run.durationMs} format={formatDuration} note={stepsOf(run)} />
      ) : (
        'Running'
      ),
  },
];

export function RunsTable({ runs }: { runs: Run[] }): ReactNode {
  return (
    <Card flush>
      <Table label="Usage by run" columns={COLUMNS} rows={runs} rowKey={({ uid }) => uid} />
    </Card>
  );
}

function RunName({ run }: { run: Run }): ReactNode {
  const facts = [run.round !== null && `Round ${run.round}`, run.model].filter(Boolean);

  return (
    <>
      {STAGE_LABELS[run.stage]} by {run.agent} {run.failure && <Stopped kind={run.failure.kind} />}{' '}
      {run.usage?.partial && <Badge tone="warning">Partial</Badge>}
      <span className="text-faint block text-xs">
        {facts.map((fact) => `${fact} · `)}
        <RelativeTime at={run.startedAt} />
      </span>
    </>
  );
}

function Stopped({ kind }: { kind: NonNullable<Run['failure']>['kind'] }): ReactNode {
  if (kind === 'cancelled') return <Badge>Cancelled</Badge>;
  if (kind === 'interrupted') return <Badge>Interrupted</Badge>;

  return <Badge tone="danger">Failed</Badge>;
}

function stepsOf({ usage }: Run): string {
  const steps = [
    usage?.turns && plural(usage.turns, 'turn'),
    usage?.toolCalls && plural(usage.toolCalls, 'tool call'),
  ];

  return steps.filter(Boolean).join(', ');
}
