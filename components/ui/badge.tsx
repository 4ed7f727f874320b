import type { LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { cn } from './cn';
import { toneSurface, toneText, type Tone } from './tone';

interface BadgeProps extends ComponentProps<'span'> {
  tone?: Tone;
  icon?: LucideIcon;
}

export function Badge({
  tone = 'neutral',
  icon: Icon,
  className,
  children,
  ...props
}: BadgeProps): ReactNode {
  return (
    <span
      className={cn(
        'inline-flex h-5 max-w-full shrink-0 items-center gap-1 rounded-full border px-2 text-xs font-medium',
        toneSurface[tone],
        toneText[tone],
        className,
      )}
      {...props}
    >
      {Icon && <Icon aria-hidden className="-ml-0.5 size-3" />}
      <span className="truncate">{children}</span>
    </span>
  );
}
