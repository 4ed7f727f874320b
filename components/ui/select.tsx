import { ChevronDown } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { cn } from './cn';
import { controlClasses, useFieldControl } from './field';

/** The browser's own select: its children are `option` elements. */
export function Select({ className, ...props }: ComponentProps<'select'>): ReactNode {
  const control = useFieldControl();

  return (
    <div className={cn('relative', className)}>
      <select
        className={cn(controlClasses, 'h-8 appearance-none truncate pr-8')}
        {...control}
        {...props}
      />
      <ChevronDown aria-hidden className="text-faint pointer-events-none absolute top-2 right-2" />
    </div>
  );
}
