import type { ReactNode } from 'react';
import { CodeBlock } from './code-block';
import { HiddenCharactersNotice, MarkedText } from './marked-text';

/** All of a text that is about to be approved or sent, with nothing in it out of sight. */
export function BriefBlock({ text, label }: { text: string; label: string }): ReactNode {
  return (
    <div className="space-y-2">
      <HiddenCharactersNotice text={text} />
      <CodeBlock text={text} label={label} className="max-h-none">
        <MarkedText text={text} />
      </CodeBlock>
    </div>
  );
}
