import type { ReactNode } from 'react';
import { Callout } from '@/components/ui/callout';
import { plural } from '@/components/ui/format';
import type { SyncReport } from './types';

export function ReportView({ report }: { report: SyncReport }): ReactNode {
  const { received, sent, address, notice, warnings } = report;
  const title =
    received + sent === 0
      ? 'Nothing was new'
      : `Received ${plural(received, 'event')}${notice ? '' : `, and pushed ${sent}`}`;

  return (
    <div role="status" className="space-y-3 empty:hidden">
      {(!notice || received > 0) && (
        <Callout tone="success" title={title}>
          <p className="wrap-anywhere">{address}</p>
        </Callout>
      )}
      {warnings.map((warning) => (
        <Callout key={warning} tone="warning" fix={warning} />
      ))}
    </div>
  );
}
