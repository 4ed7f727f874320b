import type { ReactNode } from 'react';
import { Dialog } from './dialog';
import { Textarea } from './textarea';

interface ManualCopyDialogProps {
  text: string;
  onClose: () => void;
}

/** Shows a text, already selected, that the browser would not put on the clipboard. */
export function ManualCopyDialog({ text, onClose }: ManualCopyDialogProps): ReactNode {
  return (
    <Dialog
      size="lg"
      title="Copy this text"
      description="The browser did not allow access to the clipboard. The text is selected, so you can copy it yourself."
      onClose={onClose}
    >
      <Textarea
        readOnly
        autoFocus
        aria-label="Text to copy"
        value={text}
        onFocus={(event) => event.target.select()}
        className="font-mono text-xs/5"
      />
    </Dialog>
  );
}
