import type { ReactNode } from 'react';
import { Markdown } from '@/components/ui/markdown';

/** What a participant wrote, set apart from what the workspace says about it. */
export function OwnWords({ text }: { text: string }): ReactNode {
  if (!text) return <p className="text-faint text-sm">No reason was given.</p>;

  return (
    <blockquote className="border-line-strong border-l-2 pl-3">
      <Markdown text={text} className="text-sm" />
    </blockquote>
  );
}
