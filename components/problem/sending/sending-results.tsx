import { FileDiff } from 'lucide-react';
import { lazy, useState, type ReactNode } from 'react';
import { JobPanel } from '@/components/shell/jobs/job-panel';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Deferred } from '@/components/ui/deferred';
import { CodeBlock } from '@/components/ui/code-block';
import { Disclosure } from '@/components/ui/disclosure';
import { formatDuration } from '@/components/ui/format';
import { Markdown } from '@/components/ui/markdown';
import { Tabs, type Tab } from '@/components/ui/tabs';
import { ApprovedDecision } from './approved-decision';
import { ChangedFiles } from './changed-files';
import type { Sending, SendingProps } from './types';

const WorkReview = lazy(() => import('./work-review'));

type View = 'changes' | 'report' | 'checks' | 'review' | 'run';

interface ResultsProps extends SendingProps {
  onOpenDiff: (path?: string) => void;
}

export function SendingResults(props: ResultsProps): ReactNode {
  const { problem, sending } = props;
  const [view, setView] = useState<View>(
    problem.nextStep === 'fixFindings' && sending.isCurrent ? 'review' : 'changes',
  );
  const { report, checks, changes, findings, unclear, job } = sending;
  const openFindings = findings.filter(({ isOpen }) => isOpen).length + unclear.length;
  const failedChecks = checks.filter(({ passed }) => !passed).length;

  const offered: [boolean, Tab<View>][] = [
    [true, { value: 'changes', label: 'Changes', count: changes?.files.length }],
    [report !== '', { value: 'report', label: 'Report' }],
    [
      checks.length > 0,
      { value: 'checks', label: 'Checks', count: failedChecks, countTone: 'danger' },
    ],
    [
      openFindings > 0 || (Boolean(changes?.files.length) && sending.approvalId !== null),
      { value: 'review', label: 'Review', count: openFindings, countTone: 'warning' },
    ],
    [job !== null && !sending.byHand, { value: 'run', label: 'Run' }],
  ];
  const tabs = offered.filter(([applies]) => applies).map(([, tab]) => tab);

  return (
    <Tabs label="Results of the implementation" tabs={tabs} value={view} onChange={setView}>
      {view === 'changes' && <Changes {...props} />}
      {view === 'report' && <Markdown text={report} />}
      {view === 'checks' && <Checks checks={checks} />}
      {view === 'review' && (
        <Deferred>
          <WorkReview problem={problem} sending={sending} />
        </Deferred>
      )}
      {view === 'run' && job && <JobPanel jobId={job.id} />}
    </Tabs>
  );
}

function Changes({ sending, onOpenDiff }: ResultsProps): ReactNode {
  const { changes, approvalId } = sending;
  const nothing = changes?.unprotectedChanges.length
    ? 'Only files that no diff holds have changed.'
    : 'No file changed.';

  return (
    <div className="space-y-3">
      {changes?.files.length ? (
        <>
          <ChangedFiles sending={sending} onOpen={onOpenDiff} />
          <Button size="sm" icon={FileDiff} onClick={() => onOpenDiff()}>
            Open the diff
          </Button>
        </>
      ) : (
        <p className="text-muted text-sm">{changes ? nothing : 'No diff was recorded.'}</p>
      )}
      <Disclosure title="The approved decision">
        <ApprovedDecision approvalId={approvalId} />
      </Disclosure>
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
