import type { LucideIcon } from 'lucide-react';
import type { ComponentProps, MouseEvent, ReactNode } from 'react';
import { cn } from './cn';
import { Spinner } from './spinner';

const variants = {
  primary: 'bg-accent-solid text-on-solid shadow-xs enabled:hover:brightness-90',
  secondary: 'border-line-strong bg-raised text-fg shadow-xs enabled:hover:bg-hover',
  ghost: 'text-muted enabled:hover:bg-selected enabled:hover:text-fg',
  danger: 'bg-danger-solid text-on-solid shadow-xs enabled:hover:brightness-90',
};

const sizes = {
  sm: 'h-7 px-2 text-xs [&>svg]:size-3.5',
  md: 'h-8 px-3 text-sm',
};

export interface ButtonProps extends ComponentProps<'button'> {
  /** Use `primary` for the one action that the view recommends. */
  variant?: keyof typeof variants;
  size?: keyof typeof sizes;
  icon?: LucideIcon;
  /** Shows a spinner and ignores presses. Unlike `disabled`, it keeps the keyboard's focus. */
  pending?: boolean;
}

export function Button({
  variant = 'secondary',
  size = 'md',
  icon: Icon,
  pending,
  className,
  onClick,
  children,
  ...props
}: ButtonProps): ReactNode {
  // A double click ends before `pending` arrives. Preventing it also keeps a form from being sent.
  function press(event: MouseEvent<HTMLButtonElement>): void {
    if (pending || (pending !== undefined && event.detail > 1)) event.preventDefault();
    else onClick?.(event);
  }

  return (
    <button
      type="button"
      aria-disabled={pending || undefined}
      onClick={press}
      className={cn(
        'inline-flex shrink-0 items-center justify-center gap-1.5 rounded-md border border-transparent',
        'font-medium whitespace-nowrap select-none disabled:opacity-50 aria-disabled:cursor-progress',
        variants[variant],
        sizes[size],
        className,
      )}
      {...props}
    >
      {pending ? <Spinner /> : Icon && <Icon aria-hidden />}
      {children}
    </button>
  );
}
