import { Tooltip as Primitive } from 'radix-ui';
import type { FocusEvent, ReactElement, ReactNode } from 'react';

interface TooltipProps {
  content: ReactNode;
  /** One focusable element. */
  children: ReactElement;
}

export function Tooltip({ content, children }: TooltipProps): ReactNode {
  return (
    <Primitive.Root>
      <Primitive.Trigger asChild onFocus={openOnlyWhenTabbedTo}>
        {children}
      </Primitive.Trigger>
      <Primitive.Portal>
        <Primitive.Content
          sideOffset={6}
          collisionPadding={8}
          className="bg-fg text-canvas z-50 max-w-72 rounded-md px-2 py-1 text-xs"
        >
          {content}
        </Primitive.Content>
      </Primitive.Portal>
    </Primitive.Root>
  );
}

/** Focus that a closing dialog or menu hands back comes from nowhere, and needs no tooltip. */
function openOnlyWhenTabbedTo(event: FocusEvent): void {
  if (event.relatedTarget === null) event.preventDefault();
}
