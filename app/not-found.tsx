import type { ReactNode } from 'react';
import { EmptyState } from '@/components/ui/empty-state';

export default function NotFound(): ReactNode {
  return (
    <main className="grid min-h-dvh place-items-center">
      <EmptyState title="There is no page at this address">
        <a href="/" className="link">
          Open the workspace
        </a>
      </EmptyState>
    </main>
  );
}
