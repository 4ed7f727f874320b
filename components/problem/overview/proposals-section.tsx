import type { ReactNode } from 'react';
import { Quotes } from '@/components/problem/quotes';
import type { Problem } from '@/components/problem/types';
import { Badge } from '@/components/ui/badge';
import { Card } from '@/components/ui/card';
import { Disclosure } from '@/components/ui/disclosure';
import { plural } from '@/components/ui/format';
import { withInlineCode } from '@/components/ui/inline-code';
import { Markdown } from '@/components/ui/markdown';
import { Section } from '@/components/ui/section';
import { isProposal } from '@/machines/problem/authors';

/** The blind proposals, side by side. They fold away once an analysis has started from them. */
export function ProposalsSection({ problem }: { problem: Problem }): ReactNode {
  const { alternatives, evidence, analysis } = problem;
  const proposals = alternatives.filter(isProposal);
  if (proposals.length === 0) return null;

  const isNew = proposals.some(({ createdAt }) => createdAt > (analysis?.createdAt ?? ''));
  const comparison = (
    <div className="grid grid-cols-[repeat(auto-fit,minmax(min(17rem,100%),1fr))] gap-3">
      {proposals.map(({ id, title, description, author, origin, selected }) => (
        <Card
          key={id}
          title={author}
          meta={
            <>
              {origin === 'primaryProposal' ? 'Primary' : 'Reviewer'}
              {selected && <Badge tone="info">Selected</Badge>}
            </>
          }
        >
          <h4 className="font-semibold">{withInlineCode(title)}</h4>
          <Markdown text={description} />
          <Quotes quotes={evidence.filter(({ alternativeId }) => alternativeId === id)} />
        </Card>
      ))}
    </div>
  );

  return (
    <Section
      title="Independent proposals"
      description="Each was written without sight of the others, and can be selected under Decisions."
      className="mb-7"
    >
      {isNew ? (
        comparison
      ) : (
        <Disclosure title={`Compare ${plural(proposals.length, 'proposal')}`}>
          {comparison}
        </Disclosure>
      )}
    </Section>
  );
}
