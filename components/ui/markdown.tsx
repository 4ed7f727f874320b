import { lazy, memo, type ReactNode } from 'react';
import { cn } from './cn';
import { Deferred } from './deferred';
import { countHidden, MOST_MARKS } from './hidden-characters';
import { MarkedText } from './marked-text';

const MarkdownRenderer = lazy(() => import('./markdown-renderer'));

/** Parsing more than this would freeze the page, so a longer text is shown as it was written. */
const MAX_FORMATTED_CHARACTERS = 100_000;

interface MarkdownProps {
  text: string;
  /** For a text that is about to be approved: nothing in it is out of sight, or unmarked. */
  exact?: boolean;
  className?: string;
}

/** Safe for anyone's text: HTML stays text, images are not loaded, and odd links are dropped. */
export const Markdown = memo(function Markdown({
  text,
  exact,
  className,
}: MarkdownProps): ReactNode {
  const plain = (
    <div className="whitespace-pre-wrap">{exact ? <MarkedText text={text} /> : text}</div>
  );
  const isTooMuch =
    text.length > MAX_FORMATTED_CHARACTERS || (exact && countHidden(text) > MOST_MARKS);

  return (
    <div className={cn('markdown', exact && 'markdown-exact', className)}>
      {isTooMuch ? (
        plain
      ) : (
        <Deferred fallback={plain}>
          <MarkdownRenderer text={text} exact={exact} />
        </Deferred>
      )}
    </div>
  );
});
