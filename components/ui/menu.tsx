import { Check, type LucideIcon } from 'lucide-react';
import { DropdownMenu } from 'radix-ui';
import { useRef, type ReactElement, type ReactNode } from 'react';
import { cn } from './cn';

export interface MenuItem {
  label: string;
  icon?: LucideIcon;
  onSelect: () => void;
  disabled?: boolean;
  destructive?: boolean;
  /** Set on every item of a choice, and true on the present one. */
  checked?: boolean;
}

interface MenuProps {
  /** A `Button` or `IconButton`. */
  trigger: ReactElement;
  items: readonly (MenuItem | 'separator')[];
  align?: 'start' | 'end';
  onOpen?: () => void;
}

export function Menu({ trigger, items, align = 'end', onOpen }: MenuProps): ReactNode {
  const chosen = useRef<MenuItem>(null);

  // Waits until the trigger has the focus again, so that a dialog opened by the item returns there.
  function runChosen(): void {
    if (chosen.current) queueMicrotask(chosen.current.onSelect);
    chosen.current = null;
  }

  return (
    <DropdownMenu.Root modal={false} onOpenChange={(open) => open && onOpen?.()}>
      <DropdownMenu.Trigger asChild>{trigger}</DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          align={align}
          sideOffset={4}
          collisionPadding={8}
          onCloseAutoFocus={runChosen}
          className="bg-raised shadow-overlay z-50 max-h-(--radix-popper-available-height) max-w-80 min-w-44 overflow-y-auto rounded-lg border p-1 outline-none"
        >
          {items.map((item, index) =>
            item === 'separator' ? (
              <DropdownMenu.Separator key={index} className="-mx-1 my-1 border-t" />
            ) : (
              <Item key={index} {...item} onSelect={() => (chosen.current = item)} />
            ),
          )}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}

function Item({ label, icon: Icon, destructive, checked, ...props }: MenuItem): ReactNode {
  const choice = checked === undefined ? {} : { role: 'menuitemradio', 'aria-checked': checked };

  return (
    <DropdownMenu.Item
      {...props}
      {...choice}
      className={cn(
        'data-highlighted:bg-selected flex h-8 cursor-pointer items-center gap-2 rounded-md px-2 text-sm outline-none select-none data-disabled:cursor-default data-disabled:opacity-50',
        destructive && 'text-danger',
      )}
    >
      {Icon && <Icon aria-hidden className={cn(!destructive && 'text-faint')} />}
      <span className="flex-1 truncate">{label}</span>
      {checked && <Check aria-hidden className="text-accent" />}
    </DropdownMenu.Item>
  );
}
