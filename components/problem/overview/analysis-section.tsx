import { Telescope } from 'lucide-react';
import { useRef, type ReactNode } from 'react';
import { PrimaryAction } from '@/components/problem/primary/primary-action';
import { NEXT_STEP_ID, useRequestedAction } from '@/components/problem/actions';
import { Quotes } from '@/components/problem/quotes';
import type { Analysis, Problem } from '@/components/problem/types';
import { Badge } from '@/components/ui/badge';
import { Bullets } from '@/components/ui/bullets';
import { Callout } from '@/components/ui/callout';
import { Card } from '@/components/ui/card';
import { Disclosure } from '@/components/ui/disclosure';
import { EmptyState } from '@/components/ui/empty-state';
import { Markdown } from '@/components/ui/markdown';
import { RelativeTime } from '@/components/ui/relative-time';
import { reveal } from '@/components/ui/reveal';
import { Section } from '@/components/ui/section';

export function AnalysisSection({ problem }: { problem: Problem }): ReactNode {
  const { analysis } = problem;
  const section = useRef<HTMLElement>(null);
  const isNextStep = ['analyse', 'reanalyse', 'processReplies'].includes(problem.nextStep);

  useRequestedAction('analyse', () =>
    reveal(isNextStep ? document.getElementById(NEXT_STEP_ID) : section.current, 'button'),
  );

  return (
    <Section
      ref={section}
      title="Analysis"
      meta={analysis && <Origin analysis={analysis} />}
      actions={
        !isNextStep && (
          <PrimaryAction
            problem={problem}
            stage="analyse"
            size="sm"
            label={analysis ? 'Analyse again' : 'Analyse'}
          />
        )
      }
    >
      {analysis ? (
        <Findings analysis={analysis} />
      ) : (
        <EmptyState icon={Telescope} title="Not analysed yet" className="rounded-lg border">
          The primary’s proposal, its evidence and its questions will appear here.
        </EmptyState>
      )}
    </Section>
  );
}

function Origin({
  analysis: { round, author, createdAt, repaired },
}: {
  analysis: Analysis;
}): ReactNode {
  return (
    <>
      <span>
        Round {round} · {author} · <RelativeTime at={createdAt} />
      </span>
      {repaired && <Badge>Repaired by you</Badge>}
    </>
  );
}

function Findings({ analysis }: { analysis: Analysis }): ReactNode {
  const { summary, warnings, changes, solution, alternatives, openPoints } = analysis;

  return (
    <>
      {warnings.length > 0 && (
        <Callout tone="warning" title="Parts of the answer could not be used">
          <Bullets items={warnings} />
        </Callout>
      )}
      <Markdown text={summary} />
      <TitledList title="What changed in this round" items={changes} />

      <Card title={solution.title} meta={<Badge tone="info">Recommended</Badge>}>
        <Markdown text={solution.description} />
        <Quotes quotes={solution.evidence} />
      </Card>

      <TitledList title="Open points" items={openPoints} />
      {alternatives.length > 0 && (
        <Disclosure title="Other options" meta={alternatives.length}>
          {alternatives.map(({ title, description, evidence }, index) => (
            <Card key={index} title={title}>
              <Markdown text={description} />
              <Quotes quotes={evidence} />
            </Card>
          ))}
        </Disclosure>
      )}
    </>
  );
}

function TitledList({ title, items }: { title: string; items: string[] }): ReactNode {
  if (items.length === 0) return null;

  return (
    <div className="space-y-1">
      <h3 className="text-sm font-semibold">{title}</h3>
      <Bullets items={items} />
    </div>
  );
}
