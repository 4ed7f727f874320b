import { useId, type ComponentProps, type ReactNode } from 'react';
import { cn } from './cn';

interface SectionProps extends Omit<ComponentProps<'section'>, 'title'> {
  title: string;
  /** A count or badge after the title. */
  meta?: ReactNode;
  description?: ReactNode;
  actions?: ReactNode;
}

/** A named region of a view, with no border. Its title is an `h2`. */
export function Section({
  title,
  meta,
  description,
  actions,
  className,
  children,
  ...props
}: SectionProps): ReactNode {
  const titleId = useId();

  return (
    <section aria-labelledby={titleId} className={cn('min-w-0 space-y-3', className)} {...props}>
      <div>
        <div className="flex min-h-7 flex-wrap items-center gap-2">
          <h2 id={titleId} className="min-w-0 font-semibold">
            {title}
          </h2>
          <div className="text-faint flex items-center gap-2 text-sm empty:hidden">{meta}</div>
          {actions && <div className="ml-auto flex flex-wrap items-center gap-2">{actions}</div>}
        </div>
        {description && <p className="text-muted text-sm">{description}</p>}
      </div>
      {children}
    </section>
  );
}
