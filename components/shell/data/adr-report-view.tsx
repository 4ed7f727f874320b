import type { ReactNode } from 'react';
import type { RouterOutputs } from '@/components/api/trpc';
import { BoundedList, useBounded } from '@/components/home/bounded-list';
import { STATUS_LABELS } from '@/components/memory/labels';
import { Badge } from '@/components/ui/badge';
import { Callout } from '@/components/ui/callout';
import { plural } from '@/components/ui/format';
import { withInlineCode } from '@/components/ui/inline-code';
import { Section } from '@/components/ui/section';
import { Warnings } from './warnings';

export type AdrReport = RouterOutputs['adr']['import'];

export function AdrReportView({ report }: { report: AdrReport }): ReactNode {
  const { unchanged, dryRun } = report;
  const records = useBounded(report.records, 8);
  const skipped = useBounded(report.skipped, 3);

  return (
    <>
      <Callout role="status" tone={dryRun ? 'info' : 'success'} title={headlineOf(report)}>
        <p>
          Records are kept as imported, not as your decisions.
          {unchanged > 0 && ` Already here: ${plural(unchanged, 'record')}.`}
        </p>
      </Callout>
      <Warnings warnings={report.warnings} />
      {report.records.length > 0 && (
        <BoundedList list={records}>
          {({ id, title, status, newerVersion, corrected }) => (
            <li key={id} className="flex items-center gap-2 px-3 py-1.5 text-sm">
              <span className="text-faint shrink-0 tabular-nums">{id}</span>
              <span className="min-w-0 flex-1 truncate">{withInlineCode(title)}</span>
              {newerVersion && <Badge>Newer version</Badge>}
              {corrected && <Badge>Corrected</Badge>}
              <Badge tone={status === 'unknown' ? 'warning' : 'neutral'}>
                {STATUS_LABELS[status]}
              </Badge>
            </li>
          )}
        </BoundedList>
      )}
      {report.skipped.length > 0 && (
        <Section title="Skipped" meta={plural(report.skipped.length, 'file')}>
          <BoundedList list={skipped}>
            {({ file, reason }) => (
              <li key={file} className="text-muted px-3 py-1.5 text-sm wrap-anywhere">
                <span className="font-mono text-xs">{file}</span>: {reason}
              </li>
            )}
          </BoundedList>
        </Section>
      )}
    </>
  );
}

function headlineOf({ imported, unchanged, dryRun }: AdrReport): string {
  if (imported === 0) return unchanged > 0 ? 'There is nothing new in it' : 'It holds no ADRs';
  return `${dryRun ? 'This will bring in' : 'Imported'} ${plural(imported, 'record')}`;
}
