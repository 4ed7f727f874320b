import type { ReactNode } from 'react';
import { cn } from './cn';
import { formatAge } from './format';
import { useNow } from './use-now';

const exact = new Intl.DateTimeFormat(undefined, { dateStyle: 'full', timeStyle: 'medium' });

interface RelativeTimeProps {
  /** An ISO time, or milliseconds. */
  at: string | number;
  className?: string;
}

export function RelativeTime({ at, className }: RelativeTimeProps): ReactNode {
  const now = useNow(30_000);
  const then = new Date(at);

  // An imported time is whatever its source wrote.
  if (Number.isNaN(then.getTime())) return <span className={className}>{at}</span>;

  return (
    <time
      dateTime={then.toISOString()}
      title={exact.format(then)}
      className={cn('whitespace-nowrap', className)}
    >
      {formatAge(then, now)}
    </time>
  );
}
