import { useState, type ReactNode } from 'react';
import { JobPanel } from '@/components/shell/jobs/job-panel';
import type { Problem } from '@/components/problem/types';
import { Badge } from '@/components/ui/badge';
import { CodeBlock } from '@/components/ui/code-block';
import { Disclosure } from '@/components/ui/disclosure';
import { formatDuration } from '@/components/ui/format';
import { Markdown } from '@/components/ui/markdown';
import { Tabs, type Tab } from '@/components/ui/tabs';
import { ApprovedAndBuilt } from './approved-and-built';
import { Comparisons } from './comparisons';
import type { Sending } from './types';

type View = 'changes' | 'report' | 'checks' | 'comparison' | 'run';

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
      Boolean(changes?.files.length) && sending.approvalId !== null,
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
