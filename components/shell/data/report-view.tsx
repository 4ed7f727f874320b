import type { ReactNode } from 'react';
import { Callout } from '@/components/ui/callout';
import { Card } from '@/components/ui/card';
import { listed, plural } from '@/components/ui/format';
import { InlineCode } from '@/components/ui/inline-code';
import type { ImportReport } from './upload';
import { Warnings } from './warnings';

const MOST_LISTED = 50;

const SOURCES: Record<ImportReport['format'], string> = {
  log: 'A Decision Ledger export.',
  dlg: 'An export of the Go program. Its settings and commands are left out.',
  chit: 'A work log in chit’s format.',
  dlgDatabase: 'A ledger of the Go program. Its settings and commands are left out.',
  decisiontrail: 'A decisiontrail store. Its records are kept as imported, not as your decisions.',
};

export function ReportView({ report }: { report: ImportReport }): ReactNode {
  const { added, unchanged, warnings, dryRun, format, records } = report;
  const renumbered = records?.added.filter(({ id, sourceId }) => id !== sourceId) ?? [];

  return (
    <>
      <Callout role="status" tone={dryRun ? 'info' : 'success'} title={headlineOf(report)}>
        <p>
          {SOURCES[format]}
          {unchanged > 0 && ` Already here: ${plural(unchanged, 'problem')}.`}
        </p>
      </Callout>
      <Warnings warnings={warnings} />
      {renumbered.length > 0 && (
        <Callout tone="info" title={`New ids for ${plural(renumbered.length, 'record')}`}>
          {renumbered
            .slice(0, MOST_LISTED)
            .map(({ id, sourceId }) => `${id} (was ${sourceId})`)
            .join(', ')}
        </Callout>
      )}
      {added.length > 0 && (
        <Card flush role="list" aria-label="New problems" className="text-sm">
          {added.slice(0, MOST_LISTED).map(({ id, sourceId, title }) => (
            <div key={id} role="listitem" className="flex gap-2 px-3 py-1.5">
              <span className="text-faint tabular-nums">#{id}</span>
              <span className="min-w-0 flex-1 truncate">
                <InlineCode text={title} />
              </span>
              {id !== sourceId && <span className="text-faint shrink-0">was #{sourceId}</span>}
            </div>
          ))}
        </Card>
      )}
      {added.length > MOST_LISTED && (
        <p className="text-muted text-sm">And {plural(added.length - MOST_LISTED, 'other')}.</p>
      )}
    </>
  );
}

function headlineOf({
  added,
  updated,
  records,
  eventsAdded,
  dryRun,
  workLog,
}: ImportReport): string {
  if (eventsAdded === 0) return 'There is nothing new in it';

  const parts = [
    added.length > 0 && plural(added.length, 'new problem'),
    updated > 0 && `changes to ${plural(updated, 'problem')}`,
    !!records?.added.length && plural(records.added.length, 'new record'),
    !!records?.updated && `changes to ${plural(records.updated, 'record')}`,
    workLog !== undefined && `the work log ${workLog.slug}`,
  ].filter((part) => part !== false);
  const what = listed(parts) || plural(eventsAdded, 'event');
  return dryRun ? `This will bring in ${what}` : `Imported ${what}`;
}
