import { useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { QueryView } from '@/components/api/query-view';
import { useTRPC } from '@/components/api/trpc';
import { JobPanel } from '@/components/jobs/job-panel';
import type { Problem } from '@/components/problem/types';
import { Badge } from '@/components/ui/badge';
import { cn } from '@/components/ui/cn';
import { CodeBlock } from '@/components/ui/code-block';
import { PatchView } from '@/components/ui/diff';
import { Disclosure } from '@/components/ui/disclosure';
import { formatDuration, plural } from '@/components/ui/format';
import { Markdown } from '@/components/ui/markdown';
import { Tabs, type Tab } from '@/components/ui/tabs';
import { Comparisons } from './comparisons';
import type { Sending } from './types';

type View = 'changes' | 'report' | 'checks' | 'comparison' | 'run';

/** Neither a brief nor a diff changes once it is recorded. */
const FROZEN = { meta: { live: false } };

export function SendingResults({
  problem,
  sending,
}: {
  problem: Problem;
  sending: Sending;
}): ReactNode {
  const [view, setView] = useState<View>('changes');
  const { report, checks, changes, comparisons, job } = sending;
  const failedChecks = checks.filter(({ passed }) => !passed).length;

  const offered: [boolean, Tab<View>][] = [
    [true, { value: 'changes', label: 'Changes', count: changes?.files.length }],
    [report !== '', { value: 'report', label: 'Report' }],
    [
      checks.length > 0,
      { value: 'checks', label: 'Checks', count: failedChecks, countTone: 'danger' },
    ],
    [
      Boolean(changes?.files.length),
      { value: 'comparison', label: 'Comparison', count: comparisons.length },
    ],
    [job !== null && !sending.byHand, { value: 'run', label: 'Run' }],
  ];
  const tabs = offered.filter(([applies]) => applies).map(([, tab]) => tab);

  return (
    <Tabs label="Results of the implementation" tabs={tabs} value={view} onChange={setView}>
      {view === 'changes' && <ApprovedAndBuilt sending={sending} />}
      {view === 'report' && <Markdown text={report} />}
      {view === 'checks' && <Checks checks={checks} />}
      {view === 'comparison' && <Comparisons problem={problem} sending={sending} />}
      {view === 'run' && job && <JobPanel jobId={job.id} />}
    </Tabs>
  );
}

function ApprovedAndBuilt({ sending }: { sending: Sending }): ReactNode {
  const trpc = useTRPC();
  const { id: sendingId, approvalId, changes } = sending;
  const fileCount = changes?.files.length ?? 0;

  const brief = useQuery(trpc.decisions.brief.queryOptions({ approvalId }, FROZEN));
  const diff = useQuery(
    trpc.sending.diff.queryOptions({ sendingId }, { ...FROZEN, enabled: fileCount > 0 }),
  );

  return (
    <div className="@container">
      <div className="grid items-start gap-4 @2xl:grid-cols-[minmax(0,2fr)_minmax(0,3fr)]">
        <Column title="Approved" className="@2xl:sticky @2xl:top-4">
          <QueryView query={brief}>
            {({ brief: text }) => (
              <CodeBlock text={text} label="approved brief" className="@2xl:max-h-[70dvh]" />
            )}
          </QueryView>
        </Column>
        <Column title="Built" meta={fileCount > 0 && plural(fileCount, 'file')}>
          {fileCount > 0 ? (
            <QueryView query={diff}>{(patch) => <PatchView patch={patch} />}</QueryView>
          ) : (
            <p className="text-muted text-sm">
              {changes ? 'No file changed.' : 'No diff was recorded.'}
            </p>
          )}
        </Column>
      </div>
    </div>
  );
}

interface ColumnProps {
  title: string;
  meta?: ReactNode;
  className?: string;
  children: ReactNode;
}

function Column({ title, meta, className, children }: ColumnProps): ReactNode {
  return (
    <div className={cn('min-w-0', className)}>
      <h4 className="mb-1.5 text-sm font-medium">
        {title} <span className="text-faint ml-1 font-normal">{meta}</span>
      </h4>
      {children}
    </div>
  );
}

function Checks({ checks }: Pick<Sending, 'checks'>): ReactNode {
  return (
    <ul className="space-y-2">
      {checks.map(({ name, passed, exitCode, durationMs, output }, index) => (
        <li key={index}>
          <Disclosure
            defaultOpen={!passed}
            title={<span className="font-mono text-xs wrap-anywhere">{name}</span>}
            meta={
              <span className="flex items-center gap-2">
                <Badge tone={passed ? 'success' : 'danger'}>{passed ? 'Passed' : 'Failed'}</Badge>
                {formatDuration(durationMs)}
                {Boolean(exitCode) && ` · exit code ${exitCode}`}
              </span>
            }
          >
            <CodeBlock text={output || 'It printed nothing.'} label={`output of ${name}`} />
          </Disclosure>
        </li>
      ))}
    </ul>
  );
}
