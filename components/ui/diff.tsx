import { lazy, type ReactNode } from 'react';
import { Deferred } from './deferred';
import { TextComparison } from './text-comparison';
import type { WordDiffProps } from './word-diff-renderer';

const WordDiffRenderer = lazy(() => import('./word-diff-renderer'));

/** Two versions side by side, or stacked where narrow, with the changed words marked. */
export function WordDiff(props: WordDiffProps): ReactNode {
  return (
    <Deferred fallback={<TextComparison {...props} />}>
      <WordDiffRenderer {...props} />
    </Deferred>
  );
}
