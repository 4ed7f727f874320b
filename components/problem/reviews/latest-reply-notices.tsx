import type { ReactNode } from 'react';
import { MarkList } from '@/components/problem/board/mark-list';
import { sightMark } from '@/components/problem/board/marks';
import { useOpenDialog } from '@/components/problem/open-dialog';
import { latestReplyOf } from '@/components/problem/reviewers';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import type { ReviewerProps } from './reviewer-badge';

/** Why a reviewer's latest reply is less than the review that was asked for. */
export function LatestReplyNotices({ problem, reviewer }: ReviewerProps): ReactNode {
  const open = useOpenDialog();
  const reply = latestReplyOf(problem, reviewer.name);
  if (!reply || !(reviewer.gaveNoVerdict || reply.withoutSight)) return null;

  const again = reviewer.runner === 'approved' ? 'Run it again' : 'Paste another';

  return (
    <div className="space-y-2 px-4 py-3">
      {reviewer.gaveNoVerdict && (
        <Callout
          tone="warning"
          title="Its reply has no verdict, so it is still waited for"
          actions={
            <Button size="sm" onClick={() => open({ kind: 'reply', replyId: reply.id })}>
              Place its words
            </Button>
          }
        >
          {again}, place its words yourself, or skip this round to go on without it.
        </Callout>
      )}
      {reply.withoutSight && <MarkList marks={[sightMark(reply.withoutSight)]} />}
    </div>
  );
}
