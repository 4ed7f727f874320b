import type { ReactNode } from 'react';
import { MarkList } from '@/components/problem/board/mark-list';
import { concernMarks, sourceMarks, type Mark } from '@/components/problem/board/marks';
import { OwnWords } from '@/components/problem/board/own-words';
import { concernOf, reviewerLabel } from '@/components/problem/board/participants';
import { ReplyLink } from '@/components/problem/board/reply-link';
import { SeverityBadge } from '@/components/problem/badges';
import type { Problem } from '@/components/problem/types';
import { worstFirst } from '@/machines/severity';
import { Badge } from '@/components/ui/badge';
import type { Label } from '@/components/ui/tone';
import type { Preview } from './approval-machine';

type Words = Preview['unansweredWords'][number];

/** In the order in which they are shown, among those of one severity. */
const KINDS = {
  disagreement: { label: 'Open disagreement', tone: 'danger' },
  objection: { label: 'Objection after your answer', tone: 'danger' },
  unclear: { label: 'Unclear', tone: 'warning' },
  concern: { label: 'Concern', tone: 'info' },
  doubt: { label: 'Doubt', tone: 'neutral' },
  withdrawn: { label: 'Withdrawn, not closed', tone: 'neutral' },
} satisfies Record<string, Label>;

/** A reviewer's words that an approval would go past. */
interface Dissent extends Omit<Words, 'kind' | 'replyId'> {
  kind: keyof typeof KINDS;
  replyId: number | undefined;
  marks: Mark[];
}

/** Worst first. */
export function dissentIn(
  problem: Problem,
  preview: Pick<Preview, 'openDisagreements' | 'unansweredWords'>,
): Dissent[] {
  const all = [
    ...preview.openDisagreements.map(
      ({ key, reviewer, state, argument, severity, objection }): Dissent => ({
        kind: state === 'withdrawn' ? 'withdrawn' : 'disagreement',
        key,
        reviewer,
        text: argument,
        severity: state === 'withdrawn' ? null : severity,
        replyId: objection?.replyId,
        line: objection?.line ?? null,
        marks: objection ? sourceMarks(problem, objection) : [],
      }),
    ),
    ...preview.unansweredWords.flatMap(({ kind, ...words }): Dissent[] =>
      kind === 'remark' || kind === 'agreement'
        ? []
        : [{ ...words, kind, marks: kind === 'concern' ? marksOnConcern(problem, words) : [] }],
    ),
  ];
  return worstFirst(Object.keys(KINDS).flatMap((kind) => all.filter((each) => each.kind === kind)));
}

function marksOnConcern({ board }: Problem, { key, reviewer }: Omit<Words, 'kind'>): Mark[] {
  const point = board.find((each) => each.key === key);
  const concern = point && concernOf(point, reviewer);
  return concern ? concernMarks(concern) : [];
}

export function DissentList({ problem, items }: { problem: Problem; items: Dissent[] }): ReactNode {
  return (
    <ul aria-label="In the reviewers’ words" className="divide-y">
      {items.map(({ kind, key, reviewer, text, severity, replyId, line, marks }, index) => (
        <li key={index} className="space-y-1.5 px-3.5 py-2.5">
          <div className="flex flex-wrap items-center gap-x-2 gap-y-1">
            <span className="min-w-0 font-medium">
              {reviewerLabel(problem, reviewer)}
              {key && ` on ${key}`}
            </span>
            <Badge tone={KINDS[kind].tone}>{KINDS[kind].label}</Badge>
            <SeverityBadge severity={severity} />
            {replyId !== undefined && (
              <span className="sm:ml-auto">
                <ReplyLink replyId={replyId} line={line} />
              </span>
            )}
          </div>
          <OwnWords text={text} verbatim={kind === 'unclear'} />
          <MarkList marks={marks} />
        </li>
      ))}
    </ul>
  );
}
