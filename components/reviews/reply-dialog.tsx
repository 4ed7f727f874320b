import { useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { QueryView } from '@/components/api/query-view';
import { useTRPC } from '@/components/api/trpc';
import { Button } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { formatBytes } from '@/components/ui/format';
import { ShowLineContext } from './line-link';
import { Receipt } from './receipt';
import { ReplyText } from './reply-text';
import type { Reply } from './types';
import { SOURCE_LABELS } from './wording';

interface ReplyDialogProps {
  replyId: number;
  /** The line to open at. */
  line?: number;
  onClose: () => void;
}

export function ReplyDialog({ replyId, line, onClose }: ReplyDialogProps): ReactNode {
  const query = useQuery(useTRPC().reviews.reply.queryOptions({ replyId }));
  const reply = query.data;

  return (
    <Dialog
      size="xl"
      title={reply ? `Reply from ${reply.reviewer}` : 'Reply'}
      description={
        reply &&
        `Round ${reply.round} · ${SOURCE_LABELS[reply.source]} · ${formatBytes(reply.bytes)}. Stances are read without a model; correct any that is wrong.`
      }
      footer={<Button onClick={onClose}>Done</Button>}
      onClose={onClose}
    >
      <QueryView query={query}>{(loaded) => <SideBySide reply={loaded} line={line} />}</QueryView>
    </Dialog>
  );
}

function SideBySide({ reply, line }: { reply: Reply; line?: number }): ReactNode {
  const problem = useQuery(useTRPC().problems.get.queryOptions({ problemId: reply.problemId }));
  const [marked, setMarked] = useState(line ? { line } : null);

  return (
    <ShowLineContext value={(next) => setMarked({ line: next })}>
      <div className="grid grid-cols-1 gap-4 md:max-h-[calc(84dvh-10.5rem)] md:grid-cols-2 md:grid-rows-[minmax(0,1fr)]">
        <QueryView query={problem}>
          {({ board }) => <Receipt reply={reply} board={board} />}
        </QueryView>
        <ReplyText body={reply.body} marked={marked} />
      </div>
    </ShowLineContext>
  );
}
