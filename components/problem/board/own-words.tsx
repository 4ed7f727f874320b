import type { ReactNode } from 'react';
import { Markdown } from '@/components/ui/markdown';

interface OwnWordsProps {
  text: string;
  /** For a fragment of a reply, in which Markdown could hide or change a word. */
  verbatim?: boolean;
}

/** What a participant wrote, set apart from what the workspace says about it. */
export function OwnWords({ text, verbatim }: OwnWordsProps): ReactNode {
  if (!text) return <p className="text-faint text-sm">No reason was given.</p>;

  return (
    <blockquote className="border-line-strong border-l-2 pl-3">
      {verbatim ? (
        <p className="text-sm wrap-anywhere whitespace-pre-wrap">{text}</p>
      ) : (
        <Markdown text={text} className="text-sm" />
      )}
    </blockquote>
  );
}
