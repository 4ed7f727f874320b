import type { ReactNode } from 'react';

/** What there is to read, and beside it what there is to choose. */
export function EndingLayout({
  controls,
  children,
}: Record<'controls' | 'children', ReactNode>): ReactNode {
  return (
    <div className="grid gap-x-6 gap-y-4 lg:grid-cols-[minmax(0,1fr)_20rem]">
      <div className="min-w-0 space-y-4">{children}</div>
      <div className="min-w-0 max-lg:border-t max-lg:pt-4 lg:border-l lg:pl-6">
        <div className="space-y-3 lg:sticky lg:top-0">{controls}</div>
      </div>
    </div>
  );
}
