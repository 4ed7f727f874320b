import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { QueryView } from '@/components/api/query-view';
import { useTRPC } from '@/components/api/trpc';
import { CodeBlock } from '@/components/ui/code-block';
import { Disclosure } from '@/components/ui/disclosure';
import { BRIEF_HEADINGS } from '@/machines/brief-headings';

const DECISION_HEADING = new RegExp(`^## ${BRIEF_HEADINGS.decision}$`, 'm');

export function ApprovedDecision({ approvalId }: { approvalId: number | null }): ReactNode {
  if (approvalId !== null) return <FrozenBrief approvalId={approvalId} />;
  return (
    <p className="text-muted text-sm">
      A merge has overtaken that approval. It is kept under Activity.
    </p>
  );
}

function FrozenBrief({ approvalId }: { approvalId: number }): ReactNode {
  const brief = useQuery(
    useTRPC().decisions.brief.queryOptions({ approvalId }, { meta: { live: false } }),
  );
  return <QueryView query={brief}>{({ brief: text }) => <Brief text={text} />}</QueryView>;
}

/** The diff is read against the decision and its rulings, so what comes before them is folded. */
function Brief({ text }: { text: string }): ReactNode {
  const start = Math.max(0, text.search(DECISION_HEADING));

  return (
    <div className="space-y-1">
      <CodeBlock text={text.slice(start)} label="approved decision" />
      {start > 0 && (
        <Disclosure title="The whole brief">
          <CodeBlock text={text} label="approved brief" />
        </Disclosure>
      )}
    </div>
  );
}
