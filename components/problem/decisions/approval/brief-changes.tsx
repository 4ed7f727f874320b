import type { ReactNode } from 'react';
import { WordDiff } from '@/components/ui/diff';
import type { WordDiffProps } from '@/components/ui/word-diff-renderer';
import { differingSections } from './differing-sections';

/** Most of a brief stays the same, and would push the change out of sight. */
export function BriefChanges({ before, after, ...labels }: WordDiffProps): ReactNode {
  return <WordDiff {...labels} {...differingSections(before, after)} />;
}
