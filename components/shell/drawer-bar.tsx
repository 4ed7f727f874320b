import { PanelLeft, X } from 'lucide-react';
import { Dialog } from 'radix-ui';
import { useEffect, useState, type ReactNode } from 'react';
import { useLedgerInfo } from '@/components/api/ledger-info';
import { Button } from '@/components/ui/button';
import { subscribeToNavigation } from './navigation';

/** The top bar of a narrow screen, which opens its children in a drawer. */
export function DrawerBar({ children }: { children: ReactNode }): ReactNode {
  const { projectName } = useLedgerInfo();
  const [open, setOpen] = useState(false);

  useEffect(() => subscribeToNavigation(() => setOpen(false)), []);

  return (
    <Dialog.Root open={open} onOpenChange={setOpen}>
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
