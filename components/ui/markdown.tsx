import { lazy, memo, type ReactNode } from 'react';
import { cn } from './cn';
import { Deferred } from './deferred';

const MarkdownRenderer = lazy(() => import('./markdown-renderer'));

/** Parsing more than this would freeze the page, so a longer text is shown as it was written. */
const MAX_FORMATTED_CHARACTERS = 100_000;

interface MarkdownProps {
  text: string;
  className?: string;
}

/** Safe for anyone's text: HTML stays text, images are not loaded, and odd links are dropped. */
export const Markdown = memo(function Markdown({ text, className }: MarkdownProps): ReactNode {
  const plain = <div className="whitespace-pre-wrap">{text}</div>;

  return (
    <div className={cn('markdown', className)}>
      {text.length > MAX_FORMATTED_CHARACTERS ? (
        plain
      ) : (
        <Deferred fallback={plain}>
          <MarkdownRenderer text={text} />
        </Deferred>
      )}
    </div>
  );
});
