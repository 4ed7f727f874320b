import type { ReactNode } from 'react';
import { Quotes } from '@/components/problem/quotes';
import { Bullets } from '@/components/ui/bullets';
import { Card } from '@/components/ui/card';
import { CodeBlock } from '@/components/ui/code-block';
import { Disclosure } from '@/components/ui/disclosure';
import { listed } from '@/components/ui/format';
import { Markdown } from '@/components/ui/markdown';
import { Section } from '@/components/ui/section';
import type { RecordDetail } from './types';

export function RecordBody({ record }: { record: RecordDetail }): ReactNode {
  const { title, text, voice, description, answer, rationale, context, source } = record;
  const { constraints, evidence, rejected, dissent } = record;
  const checked = evidence.flatMap(({ check, ...quote }) => (check ? { ...quote, check } : []));
  const unchecked = evidence.filter(({ check }) => !check);

  return (
    <div className="max-w-3xl space-y-6 pt-1 empty:hidden">
      {(text !== title || description) && (
        <Section title={voice === 'agent' ? 'What the agent recorded' : 'Decision'}>
          {record.problemId ? (
            <Card title={text}>{description && <Markdown text={description} />}</Card>
          ) : (
            <Markdown text={text} />
          )}
        </Section>
      )}
      <Prose title="Answer" text={answer === text ? '' : answer} />
      <Prose title="Why" text={rationale} />
      <Prose title="Context" text={context} />
      {constraints.length > 0 && (
        <Section title="Constraints">
          <Bullets items={constraints} />
        </Section>
      )}
      {evidence.length > 0 && (
        <Section title="Evidence">
          <Quotes quotes={checked} />
          <Bullets
            items={unchecked.map(({ quote, source }) => (source ? `${quote} (${source})` : quote))}
          />
        </Section>
      )}
      {rejected.length > 0 && (
        <Section title="Rejected">
          {rejected.map(({ title, reason }, index) => (
            <Card key={index} title={title}>
              {reason && <Markdown text={reason} />}
            </Card>
          ))}
        </Section>
      )}
      {dissent.length > 0 && (
        <Section title="Dissent">
          {dissent.map((each, index) => (
            <Objection key={index} dissent={each} />
          ))}
        </Section>
      )}
      {source && <Source {...source} />}
    </div>
  );
}

function Prose({ title, text }: { title: string; text: string | null }): ReactNode {
  if (!text) return null;

  return (
    <Section title={title}>
      <Markdown text={text} />
    </Section>
  );
}

const OUTCOMES: Record<string, string> = {
  accept: 'You accepted it',
  reject: 'You rejected it',
  own: 'You took another way',
  defer: 'You deferred it',
  withdrawn: 'Withdrawn',
};

function Objection({ dissent }: { dissent: RecordDetail['dissent'][number] }): ReactNode {
  const { reviewer, topic, objection, resolution, ruling } = dissent;
  const outcome = resolution === null ? 'Left open' : (OUTCOMES[resolution] ?? 'You ruled');

  return (
    <Card title={topic ? `${reviewer} on ${topic}` : reviewer} meta={outcome}>
      {objection && <Markdown text={objection} />}
      {ruling && <p className="text-muted text-sm whitespace-pre-wrap">Your ruling: {ruling}</p>}
    </Card>
  );
}

function Source(source: NonNullable<RecordDetail['source']>): ReactNode {
  const { file, format, status, deciders, tags, original } = source;
  const facts = [
    `${file} (${format})`,
    status && `marked “${status}”`,
    deciders.length > 0 && `decided by ${listed(deciders)}`,
    tags.length > 0 && `tagged ${listed(tags)}`,
  ];

  return (
    <Section title="Source" description={facts.filter(Boolean).join(' · ')}>
      {original && (
        <Disclosure title="Original text">
          <CodeBlock text={original} label="original text" className="max-h-none" />
        </Disclosure>
      )}
    </Section>
  );
}
