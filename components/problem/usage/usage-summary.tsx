import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { QueryView } from '@/components/api/query-view';
import { useTRPC } from '@/components/api/trpc';
import { Disclosure } from '@/components/ui/disclosure';
import { formatDuration, formatTokens } from '@/components/ui/format';
import { Section } from '@/components/ui/section';
import { Skeleton } from '@/components/ui/skeleton';
import { Amount, Cost } from './amount';
import { UsageDetails } from './usage-details';
import { caveatsOf, partsOfInput, partsOfOutput, type UsageTotal } from './wording';

/** A section of its own, for one problem or, without `problemId`, for the whole ledger. */
export function UsageSummary({ problemId }: { problemId?: number }): ReactNode {
  const query = useQuery(useTRPC().usage.summary.queryOptions({ problemId }));

  return (
    <Section title="Usage">
      <QueryView query={query} loading={<Skeleton lines={2} />}>
        {(usage) =>
          usage.total.runs === 0 ? (
            <p className="text-muted text-sm">
              No agent has been run yet. Work by copy and paste reports no usage.
            </p>
          ) : (
            <>
              <Totals total={usage.total} />
              <Disclosure title="Usage details">
                <UsageDetails usage={usage} />
              </Disclosure>
            </>
          )
        }
      </QueryView>
    </Section>
  );
}

function Totals({ total }: { total: UsageTotal }): ReactNode {
  const runNotes = [
    total.durationMs !== null && `${formatDuration(total.durationMs)} in all`,
    total.failedRuns > 0 && `${total.failedRuns} stopped short`,
  ];

  return (
    <div className="@container space-y-2">
      <dl className="bg-line grid grid-cols-2 gap-px overflow-hidden rounded-lg border @xl:grid-cols-4">
        <Figure name="Cost">
          <Cost total={total} />
        </Figure>
        <Figure name="Input tokens">
          <Amount value={total.inputTokens} format={formatTokens} note={partsOfInput(total)} />
        </Figure>
        <Figure name="Output tokens">
          <Amount value={total.outputTokens} format={formatTokens} note={partsOfOutput(total)} />
        </Figure>
        <Figure name="Runs">
          <Amount value={total.runs} format={String} note={runNotes.filter(Boolean).join(' · ')} />
        </Figure>
      </dl>
      <p className="text-faint text-xs">
        {['As the agents reported it; nothing is estimated.', ...caveatsOf(total)].join(' ')}
      </p>
    </div>
  );
}

function Figure({ name, children }: { name: string; children: ReactNode }): ReactNode {
  return (
    <div className="bg-canvas px-3 py-2.5 @xl:px-4">
      <dt className="text-faint text-xs">{name}</dt>
      <dd className="font-semibold tabular-nums">{children}</dd>
    </div>
  );
}
