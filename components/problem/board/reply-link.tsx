import type { ReactNode } from 'react';
import { useOpenDialog } from '@/components/problem/open-dialog';

/** Opens the reply that some words were read from, at their line. */
export function ReplyLink({ replyId, line }: { replyId: number; line: number | null }): ReactNode {
  const open = useOpenDialog();

  return (
    <button
      type="button"
      className="link text-xs"
      onClick={() => open({ kind: 'reply', replyId, line: line ?? undefined })}
    >
      {line === null ? 'Open the reply' : `Open the reply at line ${line}`}
    </button>
  );
}
