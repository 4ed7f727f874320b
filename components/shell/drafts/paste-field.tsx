import type { ClipboardEvent, ComponentProps, ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { plural } from '@/components/ui/format';
import { DraftTextarea } from './draft-fields';

/** A text area that holds more than this freezes the page. */
const MAX_EDITED_CHARACTERS = 100_000;

/** A field for a model's whole answer. A huge one is kept in the draft without being laid out. */
export function PasteField(props: ComponentProps<typeof DraftTextarea>): ReactNode {
  const { draft } = props;

  function keepHugeTextOut(event: ClipboardEvent<HTMLTextAreaElement>): void {
    const pasted = event.clipboardData.getData('text/plain');
    if (pasted.length <= MAX_EDITED_CHARACTERS) return;

    const { value, selectionStart, selectionEnd } = event.currentTarget;
    event.preventDefault();
    draft.setText(value.slice(0, selectionStart) + pasted + value.slice(selectionEnd));
  }

  if (draft.text.length <= MAX_EDITED_CHARACTERS) {
    return <DraftTextarea spellCheck={false} onPaste={keepHugeTextOut} {...props} />;
  }

  return (
    <Callout
      role="status"
      tone={draft.storageFailed ? 'warning' : 'neutral'}
      className="mb-2"
      title={`${plural(draft.text.length, 'character')} pasted`}
      actions={
        <Button size="sm" onClick={draft.discard}>
          Discard
        </Button>
      }
    >
      That is too long to edit here. Saving keeps all of it.
      {draft.storageFailed && ' The browser could not store it, so save before you reload.'}
    </Callout>
  );
}
