import { useMutation } from '@tanstack/react-query';
import { ChevronDown } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { ConfirmDialog } from '@/components/api/confirm-dialog';
import { useTRPC } from '@/components/api/trpc';
import type { Problem } from '@/components/problem/types';
import { Button } from '@/components/ui/button';
import { Menu } from '@/components/ui/menu';
import { toastSuccess } from '@/components/ui/toast';
import type { Reply } from './types';

/** For a reply that was saved under the wrong reviewer, or should not have been saved. */
export function RefileButtons({ problem, reply }: { problem: Problem; reply: Reply }): ReactNode {
  const [asking, setAsking] = useState(false);
  const move = useMutation(
    useTRPC().reviews.moveReply.mutationOptions({
      onSuccess: ({ reviewer }) => toastSuccess(`Moved the reply to ${reviewer}`),
    }),
  );

  const others = problem.reviewers
    .filter(({ name }) => name !== reply.reviewer)
    .map(({ name }) => ({
      label: name,
      onSelect: () => move.mutate({ replyId: reply.id, reviewer: name }),
    }));

  return (
    <div className="mr-auto -ml-3 flex">
      {others.length > 0 && (
        <Menu
          align="start"
          items={others}
          trigger={
            <Button variant="ghost" pending={move.isPending}>
              Move to <ChevronDown aria-hidden />
            </Button>
          }
        />
      )}
      <Button variant="ghost" onClick={() => setAsking(true)}>
        Withdraw…
      </Button>
      <ConfirmDialog
        open={asking}
        destructive
        title={`Withdraw this reply from ${reply.reviewer}?`}
        description="Its stances, objections and unclear words leave the board, with any concern that nobody has taken up. It stays readable, and counts again only if you paste it again."
        submitLabel="Withdraw reply"
        onSubmit={(api) => api.reviews.withdrawReply.mutate({ replyId: reply.id })}
        onClose={() => setAsking(false)}
      />
    </div>
  );
}
