import Link from 'next/link';
import type { ReactNode } from 'react';
import { withInlineCode } from '@/components/ui/inline-code';
import { RelativeTime } from '@/components/ui/relative-time';

interface ProblemRowProps {
  /** An icon or a tick box. */
  leading: ReactNode;
  problemId: number;
  title: string;
  /** Left out for a problem that cannot be opened. */
  href?: string;
  /** Quiet text beneath the title. */
  detail?: ReactNode;
  at: string;
  /** Badges or a button, before the time. */
  children?: ReactNode;
}

export function ProblemRow({
  leading,
  problemId,
  title,
  href,
  detail,
  at,
  children,
}: ProblemRowProps): ReactNode {
  // Isolated, so that a direction mark in the title cannot turn #12 into 21#.
  const name = (
    <>
      <bdi className="font-medium">{withInlineCode(title)}</bdi>{' '}
      <span className="text-faint">#{problemId}</span>
    </>
  );

  return (
    <li className="has-[a]:hover:bg-subtle relative flex items-start gap-3 px-4 py-2.5 text-sm first:rounded-t-[7px] last:rounded-b-[7px]">
      <div className="z-10 flex h-5 w-4 shrink-0 items-center justify-center">{leading}</div>
      <div className="flex min-w-0 flex-1 items-center gap-x-3 gap-y-0.5 max-sm:flex-wrap">
        <div className="min-w-0 flex-1 max-sm:basis-full">
          {href ? (
            // Its shadow covers the row, so that a click anywhere follows it.
            <Link href={href} className="line-clamp-2 after:absolute after:inset-0">
              {name}
            </Link>
          ) : (
            <p className="line-clamp-2">{name}</p>
          )}
          {detail && <p className="text-faint truncate text-xs">{withInlineCode(detail)}</p>}
        </div>
        {children}
        <RelativeTime at={at} className="text-faint text-right text-xs sm:min-w-14" />
      </div>
    </li>
  );
}
