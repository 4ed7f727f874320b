import type { ReactNode } from 'react';
import { Callout } from '@/components/ui/callout';
import { CodeBlock } from '@/components/ui/code-block';
import { Disclosure } from '@/components/ui/disclosure';
import { plural } from '@/components/ui/format';
import { noticesOf } from '@/machines/job/notices';
import type { Job } from './types';

interface RunNotesProps {
  job: Job;
  run: Job['runs'][number];
}

/** Whatever about one run needs saying. For a run that went well, that is nothing. */
export function RunNotes({ job, run }: RunNotesProps): ReactNode {
  const { agent, failure, denials, changedFiles, partialAnswer } = run;
  const toldByJob = job.error !== null && (job.runs.length === 1 || failure?.kind === 'cancelled');

  return (
    <>
      {failure && !toldByJob && failure.cause !== job.error?.cause && (
        <Callout
          tone="warning"
          title={`${agent} did not finish`}
          fix={`${failure.cause} ${failure.fix}`}
        />
      )}
      {changedFiles.length > 0 && (
        <Callout
          tone="warning"
          title={`${plural(changedFiles.length, 'file')} changed while ${agent} was meant only to read`}
        >
          <Lines label="Changed files" lines={changedFiles} />
          <p>Nothing has been reverted. Check any change that was not yours.</p>
        </Callout>
      )}
      {denials.length > 0 && (
        <Callout
          tone="warning"
          title={`${agent} was denied ${plural(denials.length, 'tool call')}`}
        >
          <Lines label="Denied tool calls" lines={denials} />
        </Callout>
      )}
      {partialAnswer && (
        <Disclosure title={`What ${agent} had written`} meta="kept">
          <CodeBlock text={partialAnswer} label={`partial output of ${agent}`} />
        </Disclosure>
      )}
    </>
  );
}

/** What was noted of a job's runs, such as who is billed. */
export function RunNotices({ runs }: { runs: Parameters<typeof noticesOf>[0] }): ReactNode {
  return noticesOf(runs).map((notice) => <Callout key={notice} tone="neutral" title={notice} />);
}

function Lines({ label, lines }: { label: string; lines: string[] }): ReactNode {
  return (
    <ul
      aria-label={label}
      tabIndex={0}
      className="max-h-32 overflow-y-auto font-mono text-xs/5 wrap-anywhere"
    >
      {lines.map((line, index) => (
        <li key={index}>{line}</li>
      ))}
    </ul>
  );
}
