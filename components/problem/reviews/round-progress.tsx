import { useQuery } from '@tanstack/react-query';
import { UserPlus } from 'lucide-react';
import type { ReactNode } from 'react';
import { QueryView } from '@/components/api/query-view';
import { useTRPC, type RouterOutputs } from '@/components/api/trpc';
import { useOpenDialog } from '@/components/problem/open-dialog';
import type { Problem } from '@/components/problem/types';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { Card } from '@/components/ui/card';
import { Section } from '@/components/ui/section';
import { Table, type Column } from '@/components/ui/table';
import { describeUsage } from '@/components/problem/usage/wording';

type Progress = RouterOutputs['rounds']['progress'];
type Round = Progress['rounds'][number];

const CHANGES = ['opened', 'settled', 'moved', 'flipped', 'repeated'] as const;

const COLUMNS: Column<Round>[] = [
  { header: 'Round', rowHeader: true, cell: ({ round }) => round, className: 'font-medium' },
  ...CHANGES.map((change) => ({
    header: <span className="capitalize">{change}</span>,
    cell: (round: Round) => <Keys keys={round[change]} />,
  })),
  {
    header: 'Usage',
    numeric: true,
    cell: ({ usage }) => (
      <span className="text-muted">{usage.runs > 0 ? describeUsage(usage) : 'By hand'}</span>
    ),
  },
];

export function RoundProgress({ problem }: { problem: Problem }): ReactNode {
  const query = useQuery(useTRPC().rounds.progress.queryOptions({ problemId: problem.id }));

  return (
    <Section
      title="Is another round worth it?"
      description="What each round did to the points. The primary moves; a reviewer flips, or repeats an objection."
    >
      <QueryView query={query}>
        {({ rounds, stalled }) => (
          <>
            {stalled && <Stalled />}
            <Card flush>
              <Table label="Rounds" columns={COLUMNS} rows={rounds} rowKey={({ round }) => round} />
            </Card>
          </>
        )}
      </QueryView>
    </Section>
  );
}

const MOST_KEYS = 4;

function Keys({ keys }: { keys: string[] }): ReactNode {
  if (keys.length === 0) return <span className="text-faint">0</span>;

  return (
    <span title={keys.join(', ')} className="whitespace-nowrap">
      {keys.length}{' '}
      {keys.length <= MOST_KEYS && (
        <span className="text-faint ml-1 font-mono text-xs">{keys.join(' ')}</span>
      )}
    </span>
  );
}

function Stalled(): ReactNode {
  const open = useOpenDialog();

  return (
    <Callout
      title="The last round moved nothing"
      actions={
        <Button size="sm" icon={UserPlus} onClick={() => open({ kind: 'addReviewer' })}>
          Add another reviewer
        </Button>
      }
    >
      The same voices are likely to repeat themselves. Rule on what is left, or bring in a new one.
    </Callout>
  );
}
