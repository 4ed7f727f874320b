import type { ReactNode } from 'react';
import { cn } from './cn';
import { CopyButton } from './copy-button';

interface CodeBlockProps {
  text: string;
  /** Names the block and its copy button, as in "raw output". */
  label: string;
  /** Applied to the scrolling text. `max-h-none` shows all of it. */
  className?: string;
  /** The same text with marks in it, to show in its place. */
  children?: ReactNode;
}

/** Text exactly as it is stored: a brief, a quote, raw output, JSON. */
export function CodeBlock({ text, label, className, children }: CodeBlockProps): ReactNode {
  return (
    <div className="bg-subtle text-fg relative rounded-md border">
      <pre
        role="group"
        aria-label={label}
        tabIndex={0}
        className={cn(
          'max-h-96 min-h-9 overflow-y-auto rounded-md py-2 pr-11 pl-3 text-xs/5 wrap-anywhere whitespace-pre-wrap',
          className,
        )}
      >
        {children ?? text}
      </pre>
      <CopyButton iconOnly text={text} label={`Copy ${label}`} className="absolute top-1 right-1" />
    </div>
  );
}
