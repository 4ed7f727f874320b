import { lazy, type ReactNode } from 'react';
import { CodeBlock } from './code-block';
import { Deferred } from './deferred';
import { TextComparison } from './text-comparison';
import type { WordDiffProps } from './word-diff-renderer';

const PatchRenderer = lazy(() => import('./patch-renderer'));
const WordDiffRenderer = lazy(() => import('./word-diff-renderer'));

/** A unified diff, as git prints it, with a box for each file. */
export function PatchView({ patch }: { patch: string }): ReactNode {
  return (
    <Deferred fallback={<CodeBlock text={patch} label="diff" />}>
      <PatchRenderer patch={patch} />
    </Deferred>
  );
}

/** Two versions side by side, or stacked where narrow, with the changed words marked. */
export function WordDiff(props: WordDiffProps): ReactNode {
  return (
    <Deferred fallback={<TextComparison {...props} />}>
      <WordDiffRenderer {...props} />
    </Deferred>
  );
}
