import type { ReactNode } from 'react';
import type { RouterOutputs } from '@/components/api/trpc';
import { BoundedList, useBounded } from '@/components/home/bounded-list';
import { Badge } from '@/components/ui/badge';
import { Callout } from '@/components/ui/callout';
import type { Label } from '@/components/ui/tone';

type Report = RouterOutputs['adr']['export'];

const OUTCOMES: Record<Report['files'][number]['outcome'], Label> = {
  edited: { label: 'Edited since, so left alone', tone: 'warning' },
  newer: { label: 'Newer than this ledger: sync first', tone: 'warning' },
  created: { label: 'Created', tone: 'success' },
  updated: { label: 'Updated', tone: 'success' },
  unchanged: { label: 'Unchanged', tone: 'neutral' },
};
const ORDER = Object.keys(OUTCOMES);

export function ExportResult({ report }: { report: Report }): ReactNode {
  return (
    <>
      <Outdated files={report.outdated} />
      <Files report={report} />
    </>
  );
}

function Outdated({ files }: { files: Report['outdated'] }): ReactNode {
  if (files.length === 0) return null;

  return (
    <Callout tone="warning" title="Out of date, and yours to change">
      {files.map(({ file, reason }) => (
        <p key={file} className="wrap-anywhere">
          <span className="font-mono text-xs">{file}</span>: {reason}.
        </p>
      ))}
    </Callout>
  );
}

function Files({ report: { folder, files } }: { report: Report }): ReactNode {
  const sorted = files.toSorted((a, b) => ORDER.indexOf(a.outcome) - ORDER.indexOf(b.outcome));
  const list = useBounded(sorted, 10);

  if (files.length === 0) {
    return (
      <p role="status" className="text-muted text-sm">
        Nothing to export: you have not approved a decision yet.
      </p>
    );
  }

  return (
    <div role="status" className="space-y-2 text-sm">
      <p className="text-muted wrap-anywhere">In {folder}</p>
      <BoundedList list={list}>
        {({ file, outcome }) => (
          <li key={file} className="flex flex-wrap items-center gap-x-3 gap-y-1 px-4 py-2">
            <span className="mr-auto font-mono text-xs wrap-anywhere">{file}</span>
            <Badge tone={OUTCOMES[outcome].tone}>{OUTCOMES[outcome].label}</Badge>
          </li>
        )}
      </BoundedList>
    </div>
  );
}
