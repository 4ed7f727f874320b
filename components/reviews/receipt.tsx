import type { ReactNode } from 'react';
import { Quotes } from '@/components/problem/quotes';
import type { Point } from '@/components/problem/types';
import { Callout } from '@/components/ui/callout';
import { Disclosure } from '@/components/ui/disclosure';
import { LineLink } from './line-link';
import { StanceRow } from './stance-row';
import type { Reply } from './types';

/** What was read from a reply without a model, and what was not. */
export function Receipt({ reply, board }: { reply: Reply; board: Point[] }): ReactNode {
  const { warnings, newPoints, unknownKeys, quotes } = reply.receipt;
  const concerned = keysConcerning(reply);
  const asked = board.filter(({ key }) => concerned.has(key));
  const others = board.filter(({ key }) => !concerned.has(key) && !isNewIn(reply, key));

  return (
    <section
      aria-label="Receipt"
      tabIndex={0}
      className="min-w-0 space-y-4 -outline-offset-2 md:overflow-y-auto"
    >
      {warnings.map((warning) => (
        <Callout key={warning} tone="warning">
          {warning}
        </Callout>
      ))}
      {asked.length > 0 && <Stances reply={reply} points={asked} />}
      {others.length > 0 && (
        <Disclosure title="Points it was not asked about" meta={others.length}>
          <Stances reply={reply} points={others} />
        </Disclosure>
      )}

      <Findings title="New points, now on the board" items={newPoints} />
      <Findings title="Verdicts on keys that are not on the board" items={unknownKeys} />
      {quotes.length > 0 && (
        <div className="space-y-1.5">
          <h3 className="text-sm font-semibold">Quotes, checked against the files</h3>
          <Quotes quotes={quotes} />
        </div>
      )}
    </section>
  );
}

function Stances({ reply, points }: { reply: Reply; points: Point[] }): ReactNode {
  return (
    <ul className="divide-y rounded-lg border">
      {points.map((point) => (
        <StanceRow key={point.key} reply={reply} point={point} />
      ))}
    </ul>
  );
}

interface FindingsProps {
  title: string;
  items: { key: string; line: number; text?: string }[];
}

function Findings({ title, items }: FindingsProps): ReactNode {
  if (items.length === 0) return null;

  return (
    <div className="space-y-1 text-sm">
      <h3 className="font-semibold">{title}</h3>
      <ul aria-label={title}>
        {items.map(({ key, line, text }, index) => (
          <li key={index} className="flex items-baseline gap-2">
            <span className="text-faint font-mono text-xs">{key}</span>
            {text && <span className="line-clamp-3 min-w-0 flex-1">{text}</span>}
            <LineLink line={line} />
          </li>
        ))}
      </ul>
    </div>
  );
}

function keysConcerning({ receipt, corrections }: Reply): Set<string> {
  const { stances, unclear, contradictions, unanswered } = receipt;
  const mentions = [...stances, ...unclear, ...contradictions, ...corrections];

  return new Set([...mentions.map(({ key }) => key), ...unanswered]);
}

function isNewIn({ receipt }: Reply, key: string): boolean {
  return receipt.newPoints.some((point) => point.key === key);
}
