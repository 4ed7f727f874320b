import { PanelLeft, X } from 'lucide-react';
import { usePathname, useSearchParams } from 'next/navigation';
import { Dialog } from 'radix-ui';
import { useState, type MouseEvent, type ReactNode } from 'react';
import { useLedgerInfo } from '@/components/api/ledger-info';
import { Button } from '@/components/ui/button';

/** The top bar of a narrow screen, which opens its children in a drawer. */
export function DrawerBar({ children }: { children: ReactNode }): ReactNode {
  const { projectName } = useLedgerInfo();
  const address = `${usePathname()}?${useSearchParams().toString()}`;
  const [openAt, setOpenAt] = useState<string | null>(null);
  if (openAt !== null && openAt !== address) setOpenAt(null);

  // A link to the open page changes no address, and should uncover the page all the same.
  function closeAfterLink({ target }: MouseEvent): void {
    if (target instanceof Element && target.closest('a')) setOpenAt(null);
  }

  return (
    <Dialog.Root open={openAt !== null} onOpenChange={(open) => setOpenAt(open ? address : null)}>
      <header className="bg-subtle flex h-12 items-center gap-1 border-b px-2 md:hidden">
        <Dialog.Trigger asChild>
          <Button
            variant="ghost"
            icon={PanelLeft}
            aria-label="Open sidebar"
            className="size-9 px-0"
          />
        </Dialog.Trigger>
        <span className="truncate font-semibold">{projectName}</span>
      </header>

      <Dialog.Portal>
        <Dialog.Overlay className="bg-scrim fixed inset-0 z-40" />
        <Dialog.Content
          aria-describedby={undefined}
          onClick={closeAfterLink}
          className="bg-subtle shadow-overlay fixed inset-y-0 left-0 z-40 w-72 max-w-[calc(100vw-3.5rem)] border-r outline-none"
        >
          <Dialog.Title className="sr-only">Sidebar</Dialog.Title>
          <Dialog.Close asChild>
            <Button
              icon={X}
              aria-label="Close sidebar"
              className="absolute top-2 -right-11 w-8 px-0"
            />
          </Dialog.Close>
          {children}
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
