import type { ReactNode } from 'react';

/** As in Markdown, a run of backticks is closed only by a run of the same length. */
const CODE_SPAN = /(?<!`)(`+)(?!`)(.+?)(?<!`)\1(?!`)/gs;

interface InlineCodeProps {
  text: string;
  /** Draws a stretch of the text, for a caller that marks words in it. */
  draw?: (start: number, end: number) => ReactNode;
}

/** A title or a position, with its backticked parts as code. All else stays as it was written. */
export function InlineCode({
  text,
  draw = (start, end) => text.slice(start, end),
}: InlineCodeProps): ReactNode {
  const parts: ReactNode[] = [];
  let drawn = 0;

  for (const { 0: span, 1: ticks = '', index } of text.matchAll(CODE_SPAN)) {
    parts.push(
      draw(drawn, index),
      <code key={index} className="inline-code">
        {draw(index + ticks.length, index + span.length - ticks.length)}
      </code>,
    );
    drawn = index + span.length;
  }
  return [...parts, draw(drawn, text.length)];
}

/** For a slot that takes either a text or elements. */
export function withInlineCode(content: ReactNode): ReactNode {
  return typeof content === 'string' ? <InlineCode text={content} /> : content;
}
