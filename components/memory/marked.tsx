import type { ReactNode } from 'react';
import { InlineCode } from '@/components/ui/inline-code';
import type { Snippet } from './types';

export function Marked({ snippet }: { snippet: Snippet }): ReactNode {
  return snippet.map(({ text, match }, index) =>
    match ? (
      <mark key={index} className="bg-accent-soft text-accent rounded-xs font-medium">
        {text}
      </mark>
    ) : (
      text
    ),
  );
}

/** Only for a whole title: an excerpt may begin inside a span of code. */
export function MarkedTitle({ snippet }: { snippet: Snippet }): ReactNode {
  return (
    <InlineCode
      text={plain(snippet)}
      draw={(start, end) => <Marked key={`from ${start}`} snippet={slice(snippet, start, end)} />}
    />
  );
}

function slice(snippet: Snippet, start: number, end: number): Snippet {
  let passed = 0;
  return snippet.flatMap(({ text, match }) => {
    const inside = text.slice(Math.max(0, start - passed), Math.max(0, end - passed));
    passed += text.length;
    return inside ? { text: inside, match } : [];
  });
}

export function plain(snippet: Snippet): string {
  return snippet.map(({ text }) => text).join('');
}
