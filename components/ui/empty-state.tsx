import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { cn } from './cn';

interface EmptyStateProps {
  icon?: LucideIcon;
  title: string;
  /** What would appear here, and how to get it. */
  children?: ReactNode;
  actions?: ReactNode;
  className?: string;
}

export function EmptyState({
  icon: Icon,
  title,
  children,
  actions,
  className,
}: EmptyStateProps): ReactNode {
  return (
    <div className={cn('flex flex-col items-center px-4 py-8 text-center', className)}>
      {Icon && (
        <div className="bg-subtle text-faint mb-3 rounded-lg border p-2.5">
          <Icon aria-hidden className="size-5" />
        </div>
      )}
      <p className="font-medium">{title}</p>
      {children && <p className="text-muted mt-1 max-w-sm text-sm text-balance">{children}</p>}
      {actions && <div className="mt-4 flex flex-wrap justify-center gap-2">{actions}</div>}
    </div>
  );
}
