import type { ReactNode } from 'react';
import { cn } from './cn';

interface SkeletonProps {
  lines?: number;
  className?: string;
}

export function Skeleton({ lines = 3, className }: SkeletonProps): ReactNode {
  return (
    <div
      role="status"
      aria-label="Loading"
      className={cn('space-y-3 motion-safe:animate-pulse', className)}
    >
      {Array.from({ length: lines }, (_, index) => (
        <div key={index} className="bg-selected h-3.5 rounded-sm last:w-3/5 even:w-11/12" />
      ))}
    </div>
  );
}
