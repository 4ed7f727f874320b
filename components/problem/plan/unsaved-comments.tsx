import { useSyncExternalStore, type ReactNode } from 'react';
import { useLedgerInfo } from '@/components/api/ledger-info';
import { listDrafts, subscribeToDrafts } from '@/components/shell/drafts/draft-store';
import { Callout } from '@/components/ui/callout';
import { plural } from '@/components/ui/format';

/** Followed by the passage's id, it names a comment's draft. */
export const COMMENT_FIELD = 'plan-comment:';

/** For the approval. On the page a draft looks much like a comment. */
export function UnsavedComments({ problemId }: { problemId: number }): ReactNode {
  const { ledgerId } = useLedgerInfo();
  const count = useSyncExternalStore(
    subscribeToDrafts,
    () =>
      listDrafts(ledgerId).filter(
        (draft) => draft.problemId === problemId && draft.field.startsWith(COMMENT_FIELD),
      ).length,
  );
  if (count === 0) return null;

  return (
    <Callout
      role="status"
      tone="warning"
      title={`You have ${plural(count, 'unsaved comment')} on the plan`}
    >
      The brief holds only the comments that you have saved.
    </Callout>
  );
}
