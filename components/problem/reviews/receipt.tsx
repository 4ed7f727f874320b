import type { ReactNode } from 'react';
import { SeverityBadge } from '@/components/problem/badges';
import { Quotes } from '@/components/problem/quotes';
import type { Point } from '@/components/problem/types';
import { Callout } from '@/components/ui/callout';
import { Disclosure } from '@/components/ui/disclosure';
import type { Severity } from '@/machines/stance';
import { LineLink } from './line-link';
import { StanceRow } from './stance-row';
import type { Reply } from './types';
import { UnclearList } from './unclear-list';

/** What was read from a reply without a model, and what was not. */
export function Receipt({ reply, board }: { reply: Reply; board: Point[] }): ReactNode {
  const { unknownKeys, quotes } = reply.receipt;
  const concerned = keysConcerning(reply);
  // By key, since the board's order changes with severities, and a row must not jump when corrected.
  const points = board.toSorted((a, b) => a.key.localeCompare(b.key, 'en', { numeric: true }));
  const asked = points.filter(({ key }) => concerned.has(key));
  const others = points.filter(({ key }) => !concerned.has(key) && !isNewIn(reply, key));

  return (
    <section
      aria-label="Receipt"
      tabIndex={0}
      className="min-w-0 space-y-4 -outline-offset-2 lg:overflow-y-auto"
    >
      {reply.unclear.length > 0 && (
        <div className="space-y-1.5">
          <h3 className="text-sm font-semibold">
            Unclear words{' '}
            <span className="text-faint ml-1 font-normal">{reply.unclear.length} to place</span>
          </h3>
          <UnclearList
            passages={reply.unclear}
            board={board}
            linkTo={({ line }) => <LineLink line={line} />}
          />
        </div>
      )}
      {!reply.hasVerdict && (
        <Callout tone="warning" title="It has no verdict, so it does not count as a review">
          Place its words or set a stance yourself, or ask the reviewer again.
        </Callout>
      )}
      {reply.otherWarnings.map((warning) => (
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

      <Findings title="Concerns, now on the board" items={reply.concerns} />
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
  items: { key: string; line: number; text?: string; severity?: Severity | null }[];
}

function Findings({ title, items }: FindingsProps): ReactNode {
  if (items.length === 0) return null;

  return (
    <div className="space-y-1 text-sm">
      <h3 className="font-semibold">{title}</h3>
      <ul aria-label={title}>
        {items.map(({ key, line, text, severity = null }, index) => (
          <li key={index} className="flex items-start gap-2 py-0.5">
            <span className="text-faint font-mono text-xs/6">{key}</span>
            {text && <span className="line-clamp-3 min-w-0 flex-1 pt-0.5">{text}</span>}
            <span className="flex pt-0.5">
              <SeverityBadge severity={severity} />
            </span>
            <LineLink line={line} />
          </li>
        ))}
      </ul>
    </div>
  );
}

function keysConcerning({ receipt, corrections, statements }: Reply): Set<string | null> {
  const { stances, unclear, contradictions, unanswered } = receipt;
  const mentions = [...stances, ...unclear, ...contradictions, ...corrections, ...statements];

  return new Set([...mentions.map(({ key }) => key), ...unanswered]);
}

function isNewIn({ concerns }: Reply, key: string): boolean {
  return concerns.some((point) => point.key === key);
}
