import { Suspense, type ReactNode } from 'react';
import { ErrorBoundary } from './error-boundary';

interface DeferredProps {
  /** Shown while the code of the children loads, and if they cannot be loaded or rendered. */
  fallback?: ReactNode;
  onFailure?: () => void;
  children: ReactNode;
}

export function Deferred({ fallback, onFailure, children }: DeferredProps): ReactNode {
  return (
    <ErrorBoundary fallback={fallback} onFailure={onFailure}>
      <Suspense fallback={fallback}>{children}</Suspense>
    </ErrorBoundary>
  );
}
