import type { ReactNode } from 'react';
import { OwnWords } from '@/components/problem/board/own-words';
import type { Problem } from '@/components/problem/types';
import { Callout } from '@/components/ui/callout';
import { InlineCode } from '@/components/ui/inline-code';
import type { Preview } from './approval-machine';

interface OlderTextProps {
  problem: Problem;
  newer: Preview['newerThanText'];
  /** For a place that shows their words already. */
  namesOnly?: boolean;
  /** The ways to a new text. */
  children?: ReactNode;
}

/** Warns that the selected text was written without some of the person's calls. */
export function OlderText({ problem, newer, namesOnly, children }: OlderTextProps): ReactNode {
  if (newer.length === 0) return null;

  return (
    <Callout
      role="group"
      aria-label="Older than your calls"
      tone="warning"
      title={
        newer.every(({ askedAgain }) => askedAgain)
          ? 'The primary was asked again after you decided this, and did not change the text'
          : 'This text is older than what you decided here'
      }
    >
      <div className="space-y-2">
        <p>The brief holds both, so it may contradict itself.</p>
        {newer.map(({ kind, key, topic, text }, index) => (
          <div key={index} className="text-fg space-y-1">
            <p className={namesOnly ? undefined : 'font-medium'}>
              {kind === 'ruling' ? 'Your ruling' : 'An objection that you accepted'} on {key},{' '}
              <InlineCode text={topic} />
            </p>
            {!namesOnly && <OwnWords text={text} />}
          </div>
        ))}
        {problem.nextStep === 'awaitPrimary' && (
          <p role="status">The primary is at work. A new brief will show here.</p>
        )}
        {children && <div className="flex flex-wrap gap-2">{children}</div>}
      </div>
    </Callout>
  );
}
