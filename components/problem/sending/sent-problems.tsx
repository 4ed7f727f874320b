import type { ReactNode } from 'react';
import { Quotes } from '@/components/problem/quotes';
import { Badge } from '@/components/ui/badge';
import { Bullets } from '@/components/ui/bullets';
import { Callout } from '@/components/ui/callout';
import { InlineCode } from '@/components/ui/inline-code';
import type { SendPreview } from './types';

type SentProblem = SendPreview['problems'][number];

/** Each approved solution, with whatever has happened since its approval. */
export function SentProblems({ problems }: { problems: SentProblem[] }): ReactNode {
  return (
    <ul aria-label="Approved solutions" className="divide-y rounded-lg border">
      {problems.map((problem) => (
        <li key={problem.id} className="space-y-2.5 px-3.5 py-2.5">
          <div>
            <p className="flex flex-wrap items-center gap-x-2 font-medium">
              <span className="min-w-0">{problem.solution}</span>
              {problem.triedBefore && <Badge tone="info">Sent before</Badge>}
              {problem.approvedElsewhere && (
                <Badge tone="warning">Approved in another ledger</Badge>
              )}
            </p>
            <p className="text-muted text-sm">
              #{problem.id} <InlineCode text={problem.title} />
            </p>
          </div>
          <SinceApproval {...problem} />
        </li>
      ))}
    </ul>
  );
}

export function SinceApproval({
  changesSinceApproval: changes,
  movedQuotes,
}: SentProblem): ReactNode {
  return (
    <>
      {changes && (
        <Callout tone="warning" title="Changed since approval, and not in the brief">
          <Bullets items={[...changes.toBasis, ...changes.newer]} />
        </Callout>
      )}
      {movedQuotes.length > 0 && (
        <Callout tone="warning" title="Quoted code has moved or gone since approval">
          <Quotes quotes={movedQuotes} />
        </Callout>
      )}
    </>
  );
}
