import { useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { QueryView } from '@/components/api/query-view';
import { useTRPC } from '@/components/api/trpc';
import type { Point, ProblemDialogProps } from '@/components/problem/types';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { Dialog } from '@/components/ui/dialog';
import { formatBytes } from '@/components/ui/format';
import { ShowLineContext } from './line-link';
import { Receipt } from './receipt';
import { RefileButtons } from './refile-buttons';
import { ReplyText } from './reply-text';
import type { Reply } from './types';
import { SOURCE_LABELS } from './wording';

interface ReplyDialogProps extends ProblemDialogProps {
  replyId: number;
  /** The line to open at. */
  line?: number;
}

export function ReplyDialog({ problem, replyId, line, onClose }: ReplyDialogProps): ReactNode {
  const query = useQuery(useTRPC().reviews.reply.queryOptions({ replyId }));
  const reply = query.data;

  const footer = (
    <>
      {reply && !reply.withdrawn && <RefileButtons problem={problem} reply={reply} />}
      <Button onClick={onClose}>Done</Button>
    </>
  );

  return (
    <Dialog
      size="xl"
      title={reply ? `Reply from ${reply.reviewer}` : 'Reply'}
      description={reply && describe(reply)}
      footer={footer}
      onClose={onClose}
    >
      <QueryView query={query}>
        {(loaded) => <Reading reply={loaded} board={problem.board} line={line} />}
      </QueryView>
    </Dialog>
  );
}

function describe({ round, onWork, source, bytes, withdrawn }: Reply): string {
  const facts = `${onWork ? 'On the work' : `Round ${round}`} · ${SOURCE_LABELS[source]} · ${formatBytes(bytes)}.`;
  return withdrawn ? facts : `${facts} It is read without a model; correct whatever is wrong.`;
}

interface ReadingProps {
  reply: Reply;
  board: Point[];
  line?: number;
}

function Reading({ reply, board, line }: ReadingProps): ReactNode {
  const [marked, setMarked] = useState(line ? { line } : null);
  const text = <ReplyText reply={reply} board={board} marked={marked} />;

  if (reply.withdrawn) {
    return (
      <div className="space-y-4">
        <Callout tone="neutral" title="Withdrawn">
          This reply stays in the record, and counts for nothing. Its marks show how it was read.
        </Callout>
        {text}
      </div>
    );
  }

  return (
    <ShowLineContext value={(next) => setMarked({ line: next })}>
      <div className="grid grid-cols-1 gap-4 lg:max-h-[calc(84dvh-10.5rem)] lg:grid-cols-[minmax(0,28rem)_minmax(0,1fr)] lg:grid-rows-[minmax(0,1fr)]">
        <Receipt reply={reply} board={board} />
        {text}
      </div>
    </ShowLineContext>
  );
}
