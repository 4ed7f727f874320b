import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { QueryView } from '@/components/api/query-view';
import { useTRPC } from '@/components/api/trpc';
import { CodeBlock } from '@/components/ui/code-block';
import type { ChartAt } from './types';

export function Snapshot({ at }: { at: ChartAt }): ReactNode {
  const query = useQuery(
    useTRPC().charts.snapshot.queryOptions(at, { placeholderData: keepPreviousData }),
  );
  const origin = at.eventId ? 'Rebuilt from the events up to this one' : 'As stored in the ledger';

  return (
    <QueryView query={query}>
      {({ version, json }) => (
        <>
          <CodeBlock text={json} label="snapshot" />
          <p className="text-faint pb-1 text-xs">
            {origin}, for version {version} of the chart.
          </p>
        </>
      )}
    </QueryView>
  );
}
