import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { QueryView } from '@/components/api/query-view';
import { useTRPC } from '@/components/api/trpc';
import { cn } from '@/components/ui/cn';
import { CodeBlock } from '@/components/ui/code-block';
import { PatchView } from '@/components/ui/diff';
import { Disclosure } from '@/components/ui/disclosure';
import { plural } from '@/components/ui/format';
import type { Sending } from './types';

/** Neither a brief nor a diff changes once it is recorded. */
const FROZEN = { meta: { live: false } };

const DECISION_HEADING = /^## The approved decision$/m;

export function ApprovedAndBuilt({ sending }: { sending: Sending }): ReactNode {
  const trpc = useTRPC();
  const { id: sendingId, approvalId, changes } = sending;
  const fileCount = changes?.files.length ?? 0;

  const diff = useQuery(
    trpc.sending.diff.queryOptions({ sendingId }, { ...FROZEN, enabled: fileCount > 0 }),
  );

  return (
    <div className="@container">
      <div className="grid items-start gap-4 @2xl:grid-cols-[minmax(0,2fr)_minmax(0,3fr)]">
        <Column title="Approved" className="@2xl:sticky @2xl:top-4">
          {approvalId === null ? (
            <p className="text-muted text-sm">
              A merge has overtaken that approval. It is kept under Activity.
            </p>
          ) : (
            <FrozenBrief approvalId={approvalId} />
          )}
        </Column>
        <Column title="Built" meta={fileCount > 0 && plural(fileCount, 'file')}>
          {fileCount > 0 ? (
            <QueryView query={diff}>{(patch) => <PatchView patch={patch} />}</QueryView>
          ) : (
            <p className="text-muted text-sm">
              {changes ? 'No file changed.' : 'No diff was recorded.'}
            </p>
          )}
        </Column>
      </div>
    </div>
  );
}

interface ColumnProps {
  title: string;
  meta?: ReactNode;
  className?: string;
  children: ReactNode;
}

function Column({ title, meta, className, children }: ColumnProps): ReactNode {
  return (
    <div className={cn('min-w-0', className)}>
      <h4 className="mb-1.5 text-sm font-medium">
        {title} <span className="text-faint ml-1 font-normal">{meta}</span>
      </h4>
      {children}
    </div>
  );
}

function FrozenBrief({ approvalId }: { approvalId: number }): ReactNode {
  const brief = useQuery(useTRPC().decisions.brief.queryOptions({ approvalId }, FROZEN));
  return <QueryView query={brief}>{({ brief: text }) => <Brief text={text} />}</QueryView>;
}

/** The diff is read against the decision and its rulings, so what comes before them is folded. */
function Brief({ text }: { text: string }): ReactNode {
  const start = Math.max(0, text.search(DECISION_HEADING));

  return (
    <div className="space-y-1">
      <CodeBlock
        text={text.slice(start)}
        label="approved decision"
        className="@2xl:max-h-[70dvh]"
      />
      {start > 0 && (
        <Disclosure title="The whole brief">
          <CodeBlock text={text} label="approved brief" />
        </Disclosure>
      )}
    </div>
  );
}
