import { lazy, useState, type ReactNode } from 'react';
import { Deferred } from '@/components/ui/deferred';

const ReplyDialog = lazy(async () => ({
  default: (await import('@/components/reviews/reply-dialog')).ReplyDialog,
}));

/** Opens the reply that some words were read from, at their line. */
export function ReplyLink({ replyId, line }: { replyId: number; line: number | null }): ReactNode {
  const [open, setOpen] = useState(false);

  return (
    <>
      <button type="button" className="link text-xs" onClick={() => setOpen(true)}>
        {line === null ? 'Open the reply' : `Open the reply at line ${line}`}
      </button>
      {open && (
        <Deferred fallback={null}>
          <ReplyDialog replyId={replyId} line={line ?? undefined} onClose={() => setOpen(false)} />
        </Deferred>
      )}
    </>
  );
}
