import type { ReactNode } from 'react';
import { CopyButton } from './copy-button';

/** A terminal command with a copy button. It wraps, so that all of it is read before it is run. */
export function CommandBlock({ command }: { command: string }): ReactNode {
  return (
    <div className="bg-subtle text-fg relative flex items-start gap-2 rounded-md border py-1 pr-1 pl-3 font-mono text-xs/5">
      <span aria-hidden className="text-faint py-1 select-none">
        $
      </span>
      <code className="min-w-0 flex-1 py-1 wrap-anywhere whitespace-pre-wrap">{command}</code>
      <CopyButton iconOnly text={command} label="Copy command" />
    </div>
  );
}
