import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';

export function BeforeYouApprove({ children }: { children: ReactNode }): ReactNode {
  return (
    <div
      role="group"
      aria-label="Before you approve"
      className="border-warning-line divide-y overflow-hidden rounded-lg border text-sm"
    >
      <h3 className="bg-warning-soft border-warning-line flex gap-2 px-3.5 py-2 font-medium">
        <TriangleAlert aria-hidden className="text-warning mt-0.5" />
        Before you approve
      </h3>
      {children}
    </div>
  );
}
