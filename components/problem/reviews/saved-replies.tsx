import { EyeOff, MessageSquareText, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { UnclearBadge } from '@/components/problem/badges';
import { STANCE_LABELS } from '@/components/problem/labels';
import { useOpenDialog } from '@/components/problem/open-dialog';
import type { Problem } from '@/components/problem/types';
import { Badge } from '@/components/ui/badge';
import { plural } from '@/components/ui/format';
import { RelativeTime } from '@/components/ui/relative-time';
import { STANCES } from '@/machines/stance';
import type { ReviewerProps } from './reviewer-badge';
import { SOURCE_LABELS } from './wording';

export function SavedReplies({ problem, reviewer }: ReviewerProps): ReactNode {
  const open = useOpenDialog();
  const replies = [...problem.replies, ...problem.withdrawnReplies]
    .filter((reply) => reply.reviewer === reviewer.name)
    .toSorted((a, b) => a.createdAt.localeCompare(b.createdAt));
  if (replies.length === 0) return null;

  return (
    <ul aria-label="Saved replies" className="divide-y">
      {replies.toReversed().map((reply) => (
        <li key={reply.id}>
          <button
            type="button"
            onClick={() => open({ kind: 'reply', replyId: reply.id })}
            className="hover:bg-subtle flex w-full flex-wrap items-center gap-x-2 gap-y-1 rounded-md px-4 py-2 text-left text-sm -outline-offset-2"
          >
            <MessageSquareText aria-hidden className="text-faint" />
            <span className={reply.withdrawn ? 'text-muted line-through' : 'font-medium'}>
              {reply.onWork ? 'Review of the work' : `Round ${reply.round} reply`}
            </span>{' '}
            {reply.withdrawn ? <Badge>Withdrawn</Badge> : <Tally reply={reply} />}{' '}
            <span className="text-faint ml-auto text-xs">
              {reply.isNew && 'Not processed yet · '}
              {SOURCE_LABELS[reply.source]} <RelativeTime at={reply.createdAt} />
            </span>
          </button>
        </li>
      ))}
    </ul>
  );
}

function Tally({ reply }: { reply: Problem['replies'][number] }): ReactNode {
  const { stances, otherWarnings: warnings, unclearCount, hasVerdict, withoutSight } = reply;
  const tallies = STANCES.map((stance) => ({
    ...STANCE_LABELS[stance],
    count: stances.filter((each) => each.stance === stance).length,
  })).filter(({ count }) => count > 0);

  return (
    <>
      {tallies.map(({ label, tone, count }) => (
        <Badge key={label} tone={tone}>
          {count} {label.toLowerCase()}
        </Badge>
      ))}
      {!hasVerdict && <Badge>No verdict</Badge>}
      {unclearCount > 0 && <UnclearBadge count={unclearCount} />}
      {withoutSight && (
        <Badge tone="warning" icon={EyeOff}>
          No sight of the code
        </Badge>
      )}
      {warnings.length > 0 && (
        <Badge tone="warning" icon={TriangleAlert}>
          {plural(warnings.length, 'warning')}
        </Badge>
      )}
    </>
  );
}
