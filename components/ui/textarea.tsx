import type { KeyboardEvent, ReactNode, Ref } from 'react';
import TextareaAutosize, { type TextareaAutosizeProps } from 'react-textarea-autosize';
import { cn } from './cn';
import { controlClasses, useFieldControl } from './field';

export interface TextareaProps extends Omit<TextareaAutosizeProps, 'onSubmit' | 'onKeyDown'> {
  ref?: Ref<HTMLTextAreaElement>;
  /** Called on Ctrl-Enter or Cmd-Enter. Without it, they press the form's submit button. */
  onSubmit?: () => void;
}

/** Grows with its text, from `minRows` to `maxRows`. */
export function Textarea({ onSubmit, className, ...props }: TextareaProps): ReactNode {
  const control = useFieldControl();

  function submitOnShortcut(event: KeyboardEvent<HTMLTextAreaElement>): void {
    const isShortcut = event.key === 'Enter' && (event.ctrlKey || event.metaKey);
    if (!isShortcut || event.repeat || event.nativeEvent.isComposing) return;

    event.preventDefault();

    // Going through the button respects its disabled and pending states.
    if (onSubmit) onSubmit();
    else submitButtonOf(event.currentTarget.form)?.click();
  }

  return (
    <TextareaAutosize
      minRows={3}
      maxRows={18}
      onKeyDown={submitOnShortcut}
      className={cn(controlClasses, 'resize-none py-1.5', className)}
      {...control}
      {...props}
    />
  );
}

/** A form's elements include a button outside it that names it, as in a dialog's footer. */
function submitButtonOf(form: HTMLFormElement | null): HTMLButtonElement | undefined {
  return [...(form?.elements ?? [])]
    .filter((element) => element instanceof HTMLButtonElement)
    .find((button) => button.type === 'submit');
}
