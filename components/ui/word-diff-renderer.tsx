import { diffWordsWithSpace, type Change } from 'diff';
import { useMemo, type ReactNode } from 'react';
import { TextComparison, type ComparisonLabels } from './text-comparison';

export interface WordDiffProps extends ComparisonLabels {
  before: string;
  after: string;
}

/** The work grows with the square of this. Texts that differ more are shown unmarked. */
const MAX_EDITS = 2000;

export default function WordDiffRenderer({ before, after, ...labels }: WordDiffProps): ReactNode {
  const changes = useMemo(
    () => diffWordsWithSpace(before, after, { maxEditLength: MAX_EDITS }),
    [before, after],
  );

  return (
    <TextComparison
      {...labels}
      before={changes?.filter((change) => !change.added).map(mark) ?? before}
      after={changes?.filter((change) => !change.removed).map(mark) ?? after}
    />
  );
}

function mark({ added, removed, value }: Change, index: number): ReactNode {
  if (added) {
    return (
      <ins key={index} className="bg-success-line rounded-xs no-underline">
        {value}
      </ins>
    );
  }

  if (removed) {
    return (
      <del key={index} className="bg-danger-line decoration-danger rounded-xs">
        {value}
      </del>
    );
  }

  return value;
}
