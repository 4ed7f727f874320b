import {
  CircleAlert,
  CircleArrowRight,
  CircleCheck,
  Info,
  TriangleAlert,
  type LucideIcon,
} from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { cn } from './cn';
import { FixText } from './fix-text';
import { withInlineCode } from './inline-code';
import { toneSurface, toneText, type Tone } from './tone';

const toneIcons: Record<Tone, LucideIcon> = {
  neutral: Info,
  accent: CircleArrowRight,
  success: CircleCheck,
  warning: TriangleAlert,
  danger: CircleAlert,
  info: Info,
};

interface CalloutProps extends Omit<ComponentProps<'div'>, 'title'> {
  /** `accent` is kept for the next step. */
  tone?: Tone;
  icon?: LucideIcon;
  title?: ReactNode;
  /** What to do about it, with any command in backticks ready to copy. */
  fix?: string | null;
  actions?: ReactNode;
}

export function Callout({
  tone = 'info',
  icon: Icon = toneIcons[tone],
  title,
  fix,
  actions,
  className,
  children,
  ...props
}: CalloutProps): ReactNode {
  return (
    <div
      className={cn(
        'flex flex-wrap items-center gap-x-4 gap-y-2.5 rounded-lg border px-3.5 py-3 text-sm',
        toneSurface[tone],
        className,
      )}
      {...props}
    >
      <div className="flex min-w-0 flex-1 basis-72 gap-2.5">
        <Icon aria-hidden className={cn('mt-0.5', toneText[tone])} />
        <div className="min-w-0 flex-1 space-y-0.5">
          {title && <div className="text-fg font-medium">{withInlineCode(title)}</div>}
          {(Boolean(fix) || children) && (
            <div className="text-muted space-y-2">
              {fix && (
                <p>
                  <FixText text={fix} />
                </p>
              )}
              {children}
            </div>
          )}
        </div>
      </div>
      {actions && <div className="ml-6.5 flex flex-wrap items-center gap-2">{actions}</div>}
    </div>
  );
}
