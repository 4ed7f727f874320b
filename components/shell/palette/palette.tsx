import { Command } from 'cmdk';
import { Search } from 'lucide-react';
import { Dialog } from 'radix-ui';
import { useRef, useState, type ReactNode } from 'react';
import { Kbd } from '@/components/ui/kbd';
import { useReturnFocus } from '@/components/ui/use-return-focus';
import { Results } from './results';

export default function Palette({ onClose }: { onClose: () => void }): ReactNode {
  const [typed, setTyped] = useState('');
  const returnFocus = useReturnFocus();
  const chosen = useRef<() => void>(null);

  function choose(run: () => void): void {
    chosen.current = run;
    onClose();
  }

  // The command waits for the focus to be back, so that it can move it, or return it there later.
  function afterClosing(event: Event): void {
    returnFocus(event);
    chosen.current?.();
  }

  return (
    <Dialog.Root open onOpenChange={onClose}>
      <Dialog.Portal>
        <Dialog.Overlay className="bg-scrim fixed inset-0 z-40 flex items-start justify-center p-3 sm:pt-[14dvh]">
          <Dialog.Content
            aria-describedby={undefined}
            onCloseAutoFocus={afterClosing}
            className="bg-raised shadow-overlay motion-safe:animate-appear w-full max-w-xl min-w-0 rounded-xl border outline-none"
          >
            <Dialog.Title className="sr-only">Search and commands</Dialog.Title>
            <Command
              loop
              shouldFilter={false}
              vimBindings={false}
              label="Find a problem or a command"
            >
              <div className="flex items-center gap-2.5 border-b px-4">
                <Search aria-hidden className="text-faint" />
                <Command.Input
                  value={typed}
                  onValueChange={setTyped}
                  placeholder="Any words, a number or a command"
                  className="placeholder:text-faint h-12 min-w-0 flex-1 outline-none max-sm:text-lg"
                />
                <span className="max-sm:hidden">
                  <Kbd keys="Mod+K" />
                </span>
              </div>
              <Command.List
                label="Results"
                className="max-h-[min(26rem,60dvh)] scroll-py-1.5 overflow-y-auto p-1.5"
              >
                <Results query={typed.trim()} onChoose={choose} />
              </Command.List>
              <Command.Empty role="status" className="text-muted pt-5 pb-8 text-center text-sm">
                Nothing matches.
              </Command.Empty>
            </Command>
          </Dialog.Content>
        </Dialog.Overlay>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
