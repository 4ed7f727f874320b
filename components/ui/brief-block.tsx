import { useMemo, type ReactNode } from 'react';
import { Callout } from './callout';
import { CodeBlock } from './code-block';
import { plural } from './format';
import { codePointOf, splitAtHidden } from './hidden-characters';

/** Each mark is an element, and a page with a million of them would hang. */
const MOST_MARKS = 1000;

/** All of a text that is about to be approved or sent, with nothing in it out of sight. */
export function BriefBlock({ text, label }: { text: string; label: string }): ReactNode {
  const parts = useMemo(() => splitAtHidden(text), [text]);
  const hidden = (parts.length - 1) / 2;

  return (
    <div className="space-y-2">
      {hidden > 0 && (
        <Callout tone="warning" title={`This text has ${plural(hidden, 'hidden character')}`}>
          Such characters can hide or reorder words, and the implementer gets them too.{' '}
          {hidden > MOST_MARKS ? `The first ${MOST_MARKS} are` : 'Each is'} marked below.
        </Callout>
      )}
      <CodeBlock text={text} label={label} className="max-h-none">
        {parts
          .slice(0, 2 * MOST_MARKS)
          .map((part, index) => (index % 2 === 0 ? part : <Mark key={index} character={part} />))}
        {parts.slice(2 * MOST_MARKS).join('')}
      </CodeBlock>
    </div>
  );
}

/** Its name is drawn by CSS, so it is never copied. A box of its own stops it reordering the line. */
function Mark({ character }: { character: string }): ReactNode {
  return (
    <span
      title={codePointOf(character)}
      className="bg-warning-soft text-warning border-warning-line mx-px inline-block rounded-sm border px-0.5 leading-4 before:content-[attr(title)]"
    >
      {character}
    </span>
  );
}
