import Link from 'next/link';
import type { ReactNode } from 'react';

interface SideRowProps {
  href: string;
  badge: ReactNode;
  children: ReactNode;
}

/** One line of a list in the side column. */
export function SideRow({ href, badge, children }: SideRowProps): ReactNode {
  return (
    <li>
      <Link
        href={href}
        className="hover:bg-hover -mx-2 flex items-start gap-2 rounded-md px-2 py-1"
      >
        <span className="line-clamp-2 min-w-0 flex-1">{children}</span> {badge}
      </Link>
    </li>
  );
}
