import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button, type ButtonProps } from './button';
import { cn } from './cn';
import { Tooltip } from './tooltip';

interface IconButtonProps extends Omit<ButtonProps, 'children'> {
  icon: LucideIcon;
  /** The tooltip and the accessible name. */
  label: string;
}

export function IconButton({ label, size, className, ...props }: IconButtonProps): ReactNode {
  return (
    <Tooltip content={label}>
      <Button
        variant="ghost"
        size={size}
        aria-label={label}
        className={cn('px-0', size === 'sm' ? 'w-7' : 'w-8', className)}
        {...props}
      />
    </Tooltip>
  );
}
