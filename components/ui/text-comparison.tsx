import type { ReactNode } from 'react';

export interface ComparisonLabels {
  beforeLabel?: string;
  afterLabel?: string;
}

interface TextComparisonProps extends ComparisonLabels {
  before: ReactNode;
  after: ReactNode;
}

export function TextComparison({
  before,
  after,
  beforeLabel = 'Before',
  afterLabel = 'After',
}: TextComparisonProps): ReactNode {
  return (
    <div className="@container rounded-lg border">
      <div className="grid grid-cols-1 @max-lg:divide-y @lg:grid-cols-2 @lg:divide-x">
        <Version label={beforeLabel}>{before}</Version>
        <Version label={afterLabel}>{after}</Version>
      </div>
    </div>
  );
}

function Version({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <div role="group" aria-label={label} className="px-4 py-3">
      <p className="text-faint mb-1 text-xs font-medium">{label}</p>
      <p className="text-sm whitespace-pre-wrap">{children}</p>
    </div>
  );
}
