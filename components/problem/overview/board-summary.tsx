import Link from 'next/link';
import type { ReactNode } from 'react';
import { settledTally } from '@/components/problem/board/wording';
import { PointBadge, SeverityBadge } from '@/components/problem/badges';
import type { Problem } from '@/components/problem/types';
import { problemHref } from '@/components/shell/navigation';
import { InlineCode } from '@/components/ui/inline-code';
import { Section } from '@/components/ui/section';
import { SideRow } from './side-row';

const MOST_POINTS = 6;

export function BoardSummary({ problem }: { problem: Problem }): ReactNode {
  const { id, board } = problem;
  const href = problemHref(id, 'decisions');
  const settled = board.filter((point) => point.settled);
  const unsettledFirst = [...board.filter((point) => !point.settled), ...settled];

  return (
    <Section title="Points" meta={settledTally(problem)} className="space-y-1">
      <ul>
        {unsettledFirst.slice(0, MOST_POINTS).map(({ key, topic, status, settled, severity }) => {
          const badge = (
            <span className="flex shrink-0 flex-col items-end gap-1">
              <PointBadge status={status} settled={settled} />
              <SeverityBadge severity={severity} />
            </span>
          );

          return (
            <SideRow key={key} href={href} badge={badge}>
              <span className="flex items-baseline gap-2">
                <span className="text-faint font-mono text-xs">{key}</span>{' '}
                <span className="line-clamp-2">
                  <InlineCode text={topic} />
                </span>
              </span>
            </SideRow>
          );
        })}
      </ul>
      {board.length > MOST_POINTS && (
        <Link href={href} className="link">
          All {board.length} points
        </Link>
      )}
    </Section>
  );
}
