import { X } from 'lucide-react';
import { Dialog as Primitive } from 'radix-ui';
import { useRef, type MouseEvent, type ReactNode, type Ref } from 'react';
import { Button } from './button';
import { cn } from './cn';
import { withInlineCode } from './inline-code';
import { useReturnFocus } from './use-return-focus';

// `lg` holds a prompt's lines of 100 characters without wrapping them.
const sizes = { sm: 'max-w-md', md: 'max-w-xl', lg: 'max-w-212', xl: 'max-w-6xl', full: 'h-full' };

export interface DialogProps {
  onClose: () => void;
  title: string;
  description?: ReactNode;
  size?: keyof typeof sizes;
  /**
   * Buttons, the main one last. They stay in view while the body scrolls. To submit a form in the
   * body, give a button `type="submit"` and `form={theFormsId}`.
   */
  footer?: ReactNode;
  /** Give the first field `autoFocus`; otherwise the focus starts on the dialog itself. */
  children?: ReactNode;
}

/** Render it only while it is open. */
export function Dialog({ onClose, ...panel }: DialogProps): ReactNode {
  return (
    <Primitive.Root open onOpenChange={onClose}>
      <Primitive.Portal>
        <Backdrop {...panel} />
      </Primitive.Portal>
    </Primitive.Root>
  );
}

type PanelProps = Omit<DialogProps, 'onClose'>;

/** The rest of the double click that opened the dialog neither closes it nor presses its buttons. */
function Backdrop({ ref, ...panel }: PanelProps & { ref?: Ref<HTMLDivElement> }): ReactNode {
  const clicks = useRef<'none' | 'stray' | 'own'>('none');

  function dropIfStray(event: MouseEvent): void {
    if (event.detail === 1) clicks.current = 'own';
    if (event.detail <= 1 || clicks.current === 'own') return;

    clicks.current = 'stray';
    event.preventDefault();
    event.stopPropagation();
  }

  function onInteractOutside(event: Event): void {
    if (clicks.current === 'stray' || isOnToast(event)) event.preventDefault();
  }

  return (
    <Primitive.Overlay
      ref={ref}
      onMouseDownCapture={dropIfStray}
      onClickCapture={dropIfStray}
      className={cn(
        'bg-scrim fixed inset-0 z-40 flex items-start justify-center',
        panel.size === 'full' ? 'sm:p-3' : 'p-3 sm:px-6 sm:py-[8dvh]',
      )}
    >
      <Panel {...panel} onInteractOutside={onInteractOutside} />
    </Primitive.Overlay>
  );
}

function Panel({
  title,
  description,
  size = 'md',
  footer,
  children,
  onInteractOutside,
}: PanelProps & { onInteractOutside: (event: Event) => void }): ReactNode {
  const panel = useRef<HTMLDivElement>(null);
  const returnFocus = useReturnFocus();

  function focusPanel(event: Event): void {
    event.preventDefault();
    panel.current?.focus();
  }

  return (
    <Primitive.Content
      ref={panel}
      {...(description ? {} : { 'aria-describedby': undefined })}
      onOpenAutoFocus={focusPanel}
      onCloseAutoFocus={returnFocus}
      onInteractOutside={onInteractOutside}
      className={cn(
        'bg-raised shadow-overlay motion-safe:animate-appear flex max-h-full w-full min-w-0 flex-col rounded-xl border outline-none',
        sizes[size],
      )}
    >
      <div className="flex items-start gap-3 px-5 pt-4 pb-3">
        <div className="min-w-0 flex-1 space-y-1">
          <Primitive.Title className="line-clamp-3 text-lg font-semibold">
            {withInlineCode(title)}
          </Primitive.Title>
          {description && (
            <Primitive.Description className="text-muted text-sm">
              {withInlineCode(description)}
            </Primitive.Description>
          )}
        </div>
        <Primitive.Close asChild>
          <Button
            variant="ghost"
            icon={X}
            aria-label="Close dialog"
            className="-mt-0.5 -mr-2 size-7 px-0"
          />
        </Primitive.Close>
      </div>
      {children && (
        // Focusable, so that a long text can be scrolled from the keyboard.
        <div
          tabIndex={0}
          className="relative grow space-y-4 overflow-y-auto px-5 pt-1 pb-5 -outline-offset-2"
        >
          {children}
        </div>
      )}
      {footer && (
        <div className="flex flex-wrap items-center justify-end gap-2 border-t px-5 py-3">
          {footer}
        </div>
      )}
    </Primitive.Content>
  );
}

function isOnToast({ target }: Event): boolean {
  return target instanceof Element && target.closest('[data-sonner-toaster]') !== null;
}
