import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { QueryView } from '@/components/api/query-view';
import { useTRPC, type RouterOutputs } from '@/components/api/trpc';
import { SeverityBadge, StanceBadge, UnclearBadge } from '@/components/problem/badges';
import type { Point, Problem } from '@/components/problem/types';
import { Badge } from '@/components/ui/badge';
import { MarkList } from './mark-list';
import { concernMarks, stanceMarks } from './marks';
import { OwnWords } from './own-words';
import { primaryName, reviewerLabel } from './participants';
import { ReplyLink } from './reply-link';
import { rulingPhrase } from './wording';

type Entry = RouterOutputs['board']['histories'][number]['history'][number];

/** Who said what on a point, in which round. */
export function PointHistory({ problem, point }: { problem: Problem; point: Point }): ReactNode {
  const query = useQuery(
    useTRPC().board.histories.queryOptions({ problemId: problem.id, key: point.key }),
  );
  return (
    <QueryView query={query}>
      {([found]) =>
        found && <Entries problem={problem} pointKey={found.key} entries={found.history} />
      }
    </QueryView>
  );
}

interface EntriesProps {
  problem: Problem;
  pointKey: string;
  entries: readonly Entry[];
}

function Entries({ problem, pointKey, entries }: EntriesProps): ReactNode {
  return (
    <ol aria-label={`History of ${pointKey}`} className="space-y-3">
      {entries.map((entry, index) => (
        <li key={index} className="flex gap-x-3 @max-2xl:flex-col">
          <span className="text-faint w-16 shrink-0 text-xs/5">
            {entry.round === 0 ? 'At first' : `Round ${entry.round}`}
          </span>
          <div className="min-w-0 flex-1 space-y-1">
            <div className="flex flex-wrap items-center gap-x-2 text-sm">
              <span className="min-w-0 font-medium">{headline(problem, entry)}</span>
              {entry.kind === 'stance' && <StanceBadge stance={entry.stance} />}
              {entry.kind === 'unclear' && <UnclearBadge />}
              {entry.kind === 'ruling' && entry.fate !== 'stands' && (
                <Badge>{entry.fate === 'withdrawn' ? 'Withdrawn' : 'Replaced'}</Badge>
              )}
              {'severity' in entry && <SeverityBadge severity={entry.severity} />}
              {'replyId' in entry && <ReplyLink replyId={entry.replyId} line={entry.line} />}
            </div>
            {'text' in entry && <OwnWords text={entry.text} verbatim={entry.kind === 'unclear'} />}
            {entry.kind === 'raised' && <MarkList marks={concernMarks(entry)} />}
            {entry.kind === 'stance' && (
              <>
                <OwnWords text={entry.reason} />
                <MarkList marks={stanceMarks(problem, entry)} />
              </>
            )}
          </div>
        </li>
      ))}
    </ol>
  );
}

function headline(problem: Problem, entry: Entry): string {
  const primary = primaryName(problem);

  switch (entry.kind) {
    case 'position':
      if (!entry.changed) return `${primary} proposed`;
      return `${primary} revised it, ${entry.withNewEvidence ? 'after' : 'with no'} new evidence`;
    case 'dropped':
      return `${primary} dropped the point`;
    case 'raised':
      return `${reviewerLabel(problem, entry.reviewer)} raised the point`;
    case 'stance':
    case 'unclear':
      return reviewerLabel(problem, entry.reviewer);
    case 'query':
      return `You asked ${entry.reviewer ? reviewerLabel(problem, entry.reviewer) : primary}`;
    case 'answer':
      return `${primary} answered`;
    case 'ruling':
      return rulingPhrase(problem, entry);
  }
}
