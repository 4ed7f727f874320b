import type { ComponentProps, ReactNode } from 'react';
import { cn } from './cn';
import { withInlineCode } from './inline-code';

interface CardProps extends Omit<ComponentProps<'div'>, 'title'> {
  title?: ReactNode;
  /** Badges or quiet text after the title. */
  meta?: ReactNode;
  actions?: ReactNode;
  footer?: ReactNode;
  /** No padding, and a line between the children: for rows or a table. */
  flush?: boolean;
}

/** A bordered box for one thing, such as a reply. Its title is an `h3`, so it belongs in a `Section`. */
export function Card({
  title,
  meta,
  actions,
  footer,
  flush = false,
  className,
  children,
  ...props
}: CardProps): ReactNode {
  return (
    <div className={cn('bg-canvas min-w-0 divide-y rounded-lg border', className)} {...props}>
      {title && (
        <div className="bg-subtle flex min-h-10 flex-wrap items-center gap-x-2 gap-y-1 rounded-t-[7px] px-4 py-1.5 last:rounded-b-[7px]">
          <div className="flex min-w-0 flex-1 basis-36 flex-wrap items-center gap-x-2 gap-y-1">
            <h3 className="min-w-0 text-sm font-semibold">{withInlineCode(title)}</h3>
            {meta && (
              <div className="text-faint flex min-w-0 flex-wrap items-center gap-x-2 gap-y-1 text-xs">
                {meta}
              </div>
            )}
          </div>
          {actions && (
            <div className="-mr-2 ml-auto flex flex-wrap items-center gap-1.5">{actions}</div>
          )}
        </div>
      )}
      {children && <div className={flush ? 'divide-y' : 'space-y-3 p-4'}>{children}</div>}
      {footer && <div className="flex flex-wrap items-center gap-2 px-4 py-2.5">{footer}</div>}
    </div>
  );
}
