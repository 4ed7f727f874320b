import type { ComponentProps, ReactNode } from 'react';
import { cn } from './cn';
import { controlClasses, useFieldControl } from './field';

export function Input({ className, ...props }: ComponentProps<'input'>): ReactNode {
  const control = useFieldControl();

  return (
    <input
      autoComplete="off"
      className={cn(controlClasses, 'h-8', className)}
      {...control}
      {...props}
    />
  );
}
