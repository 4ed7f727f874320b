import type { ReactNode } from 'react';
import type { Problem } from '@/components/problem/types';
import { BeforeYouApprove } from './before-you-approve';
import { dissentIn, DissentList } from './dissent';

/** For deciding now, which has no approval to preview: the objections, unclear words and unsettled concerns. */
export function DissentOnBoard({ problem }: { problem: Problem }): ReactNode {
  const concerns = problem.board
    .filter(({ settled }) => !settled)
    .flatMap(({ history }) => history.filter((entry) => entry.kind === 'raised'));

  const items = dissentIn(problem, {
    openDisagreements: problem.board
      .flatMap(({ disagreements }) => disagreements)
      .filter(({ state }) => state !== 'closed'),
    unansweredWords: [
      ...problem.unclear.map((each) => ({ ...each, kind: 'unclear' as const, severity: null })),
      ...concerns.map((each) => ({ ...each, kind: 'concern' as const })),
    ],
  });
  if (items.length === 0) return null;

  return (
    <BeforeYouApprove>
      <DissentList problem={problem} items={items} />
    </BeforeYouApprove>
  );
}
