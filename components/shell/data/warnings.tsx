import type { ReactNode } from 'react';
import { Callout } from '@/components/ui/callout';
import { plural } from '@/components/ui/format';

const MOST_LISTED = 50;

export function Warnings({ warnings }: { warnings: string[] }): ReactNode {
  if (warnings.length === 0) return null;

  const hidden = warnings.length - MOST_LISTED;
  return (
    <Callout tone="warning" title="Worth knowing">
      {warnings.slice(0, MOST_LISTED).map((warning) => (
        <p key={warning} className="wrap-anywhere">
          {warning}
        </p>
      ))}
      {hidden > 0 && <p>And {plural(hidden, 'other')}.</p>}
    </Callout>
  );
}
