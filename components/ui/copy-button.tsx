import { Check, Copy } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import { Button, type ButtonProps } from './button';
import { copyText } from './copy-text';
import { IconButton } from './icon-button';
import { ManualCopyDialog } from './manual-copy-dialog';

const CONFIRMATION_MS = 2000;

interface CopyButtonProps extends Omit<ButtonProps, 'children' | 'onClick' | 'pending'> {
  /** The text, or a request for it. The request reports its own failure, as a mutation does. */
  text: string | (() => Promise<string>);
  label?: string;
  iconOnly?: boolean;
  /** Called once the text is on the clipboard. */
  onCopied?: () => void;
}

/** If the browser refuses the clipboard, it shows the text to be copied by hand. */
export function CopyButton({
  text,
  label = 'Copy',
  iconOnly = false,
  icon = Copy,
  onCopied,
  ...props
}: CopyButtonProps): ReactNode {
  const [status, setStatus] = useState<'idle' | 'copying' | 'copied'>('idle');
  const [refusedText, setRefusedText] = useState<string | null>(null);

  useEffect(() => {
    if (status !== 'copied') return;

    const timer = setTimeout(() => setStatus('idle'), CONFIRMATION_MS);
    return () => clearTimeout(timer);
  }, [status]);

  async function copy(): Promise<void> {
    setStatus('copying');
    const result = await copyText(typeof text === 'string' ? text : text());
    setStatus(result.copied ? 'copied' : 'idle');

    if (result.copied) onCopied?.();
    else setRefusedText(result.text);
  }

  const button = {
    icon: status === 'copied' ? Check : icon,
    pending: status === 'copying',
    onClick: () => void copy().catch(() => setStatus('idle')),
    ...props,
  };

  return (
    <>
      {iconOnly ? (
        <IconButton size="sm" label={label} {...button} />
      ) : (
        <Button {...button}>{label}</Button>
      )}
      {status === 'copied' && (
        <span role="status" className="sr-only">
          Copied
        </span>
      )}
      {refusedText !== null && (
        <ManualCopyDialog text={refusedText} onClose={() => setRefusedText(null)} />
      )}
    </>
  );
}
