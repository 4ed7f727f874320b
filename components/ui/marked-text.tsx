import { useMemo, type ReactNode } from 'react';
import { Callout } from './callout';
import { plural } from './format';
import { codePointOf, countHidden, MOST_MARKS, splitAtHidden } from './hidden-characters';

/** A text as it is, with a mark on each of its hidden characters. */
export function MarkedText({ text }: { text: string }): ReactNode {
  const parts = useMemo(() => splitAtHidden(text), [text]);

  return (
    <>
      {parts
        .slice(0, 2 * MOST_MARKS)
        .map((part, index) => (index % 2 === 0 ? part : <Mark key={index} character={part} />))}
      {parts.slice(2 * MOST_MARKS).join('')}
    </>
  );
}

export function HiddenCharactersNotice({ text }: { text: string }): ReactNode {
  const hidden = useMemo(() => countHidden(text), [text]);
  if (hidden === 0) return null;

  return (
    <Callout tone="warning" title={`This text has ${plural(hidden, 'hidden character')}`}>
      Such characters can hide or reorder words, and the implementer gets them too.{' '}
      {hidden > MOST_MARKS ? `The first ${MOST_MARKS} are` : 'Each is'} marked below.
    </Callout>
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
