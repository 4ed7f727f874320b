import { ChevronRight } from 'lucide-react';
import { Collapsible } from 'radix-ui';
import type { ReactNode } from 'react';

interface ExpandableRowProps {
  title: ReactNode;
  /** At the far end of the row. */
  aside: ReactNode;
  /** Mounted only while the row is open. */
  children: ReactNode;
}

/** An item of a list that opens in place. */
export function ExpandableRow({ title, aside, children }: ExpandableRowProps): ReactNode {
  return (
    <Collapsible.Root asChild>
      <li>
        <Collapsible.Trigger className="group hover:bg-subtle flex w-full gap-1.5 px-3 py-2 text-left text-sm -outline-offset-2">
          <ChevronRight
            aria-hidden
            className="text-faint mt-0.5 group-data-[state=open]:rotate-90 motion-safe:transition-transform"
          />
          <span className="flex min-w-0 flex-1 flex-wrap items-center justify-between gap-x-4 gap-y-0.5">
            <span className="min-w-0">{title}</span> {aside}
          </span>
        </Collapsible.Trigger>
        <Collapsible.Content className="space-y-3 px-4 pt-1 pb-4 sm:pl-8.5">
          {children}
        </Collapsible.Content>
      </li>
    </Collapsible.Root>
  );
}
