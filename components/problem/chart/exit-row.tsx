import { ArrowRight, Ban, CircleCheck } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { cn } from '@/components/ui/cn';
import { labelOf } from '@/machines/inspect/event-wording';
import type { Exit, Obstacle } from '@/machines/inspect/exits';
import { asTitle } from '@/machines/inspect/wording';
import { exitHref } from './exit-href';

interface ExitRowProps {
  exit: Exit;
  /** Null for a moment in the past, from which no action can be taken. */
  problemId: number | null;
}

export function ExitRow({ exit, problemId }: ExitRowProps): ReactNode {
  const { event, kind, target, obstacle } = exit;
  const Icon = obstacle ? Ban : CircleCheck;
  const href = !obstacle && problemId !== null && exitHref(problemId, exit);

  const name = (
    <>
      {event && labelOf(event)}
      {target && kind !== 'stays' && <Target state={target} />}
    </>
  );

  return (
    <li className="flex break-inside-avoid gap-2 py-1 text-sm">
      <Icon
        role="img"
        aria-hidden={false}
        aria-label={obstacle ? 'Not possible' : 'Possible'}
        className={cn('mt-[3px] size-3.5!', obstacle ? 'text-faint' : 'text-success')}
      />
      <div className={cn('min-w-0', obstacle && 'text-muted')}>
        {href ? (
          <Link href={href} className="link font-medium">
            {name}
          </Link>
        ) : (
          name
        )}
        {obstacle && (
          <p className="text-faint text-xs/5">
            <Why obstacle={obstacle} />
          </p>
        )}
      </div>
    </li>
  );
}

function Target({ state }: { state: string }): ReactNode {
  return (
    <>
      {' '}
      <ArrowRight aria-hidden className="inline size-3!" />
      <span className="sr-only">to</span> {asTitle(state)}
    </>
  );
}

function Why({ obstacle: { guard, reason } }: { obstacle: Obstacle }): ReactNode {
  if (!guard) return reason ?? 'An earlier transition is taken first.';

  return (
    <>
      {reason} The guard <code className="inline-code wrap-normal">{guard}</code> does not hold.
    </>
  );
}
