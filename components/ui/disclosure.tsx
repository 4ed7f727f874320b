import { ChevronRight } from 'lucide-react';
import { Collapsible } from 'radix-ui';
import type { ReactNode } from 'react';

interface DisclosureProps extends Omit<Collapsible.CollapsibleProps, 'title'> {
  title: ReactNode;
  /** Quiet text after the title, such as a count. */
  meta?: ReactNode;
}

/** Its children are mounted only while it is open, so their queries wait until then. */
export function Disclosure({ title, meta, children, ...props }: DisclosureProps): ReactNode {
  return (
    <Collapsible.Root {...props}>
      <Collapsible.Trigger className="group text-muted hover:text-fg flex min-h-7 max-w-full items-center gap-1.5 rounded-sm text-left text-sm font-medium">
        <ChevronRight
          aria-hidden
          className="text-faint size-3.5 group-data-[state=open]:rotate-90 motion-safe:transition-transform"
        />
        <span className="min-w-0">{title}</span>{' '}
        <span className="text-faint shrink-0 font-normal">{meta}</span>
      </Collapsible.Trigger>
      <Collapsible.Content className="space-y-3 pt-2">{children}</Collapsible.Content>
    </Collapsible.Root>
  );
}
