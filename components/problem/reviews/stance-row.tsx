import { useMutation } from '@tanstack/react-query';
import { Pencil } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTRPC } from '@/components/api/trpc';
import { SeverityBadge, StanceBadge, UnclearBadge } from '@/components/problem/badges';
import { STANCE_LABELS } from '@/components/problem/labels';
import type { Point } from '@/components/problem/types';
import { Badge } from '@/components/ui/badge';
import { IconButton } from '@/components/ui/icon-button';
import { InlineCode } from '@/components/ui/inline-code';
import { Menu } from '@/components/ui/menu';
import { STANCES, type Stance } from '@/machines/stance';
import { LineLink } from './line-link';
import type { Reply } from './types';

/** What a reply says on one point, where it says so, and the person's means to correct that. */
export function StanceRow({ reply, point }: { reply: Reply; point: Point }): ReactNode {
  const { key, topic } = point;
  const trpc = useTRPC();
  const correct = useMutation(trpc.reviews.correctStance.mutationOptions());

  const read = reply.receipt.stances.find((each) => each.key === key);
  const statement = reply.statements.find((each) => each.key === key);
  const corrected = statement?.corrected ?? reply.corrections.some((each) => each.key === key);
  const stance = statement?.stance ?? null;
  const isUnclear = reply.unclear.some((each) => each.key === key);
  const { note, lines } = statement?.line
    ? { note: undefined, lines: [statement.line] }
    : sourceOf(reply, key);

  const choices = [...STANCES, null].map((choice) => ({
    label: labelOf(choice),
    checked: choice === stance,
    onSelect() {
      if (choice !== stance) correct.mutate({ replyId: reply.id, key, stance: choice });
    },
  }));

  return (
    <li aria-label={key} className="py-2 pr-1.5 pl-3 text-sm">
      <div className="flex items-center gap-2">
        <span className="text-faint font-mono text-xs">{key}</span>
        <span className="min-w-0 flex-1 font-medium">
          <InlineCode text={topic} />
        </span>
        <span className="flex flex-wrap justify-end gap-1">
          {stance && <StanceBadge stance={stance} />}
          <SeverityBadge severity={statement?.severity ?? null} />
          {isUnclear && <UnclearBadge />}
          {!stance && !isUnclear && <Badge>No stance</Badge>}
        </span>
        <Menu
          trigger={<IconButton size="sm" icon={Pencil} label={`Correct the stance on ${key}`} />}
          items={choices}
        />
      </div>
      {statement && <p className="text-muted line-clamp-2 pr-2">{statement.reason}</p>}
      <div className="text-faint flex flex-wrap items-center gap-x-2 text-xs">
        {corrected && (
          <span className="text-info font-medium">
            {read ? `Corrected by you (read as: ${labelOf(read.stance)})` : 'Set by you'}
          </span>
        )}
        {statement?.primarysReading && (
          <span className="text-info font-medium">The primary’s reading</span>
        )}
        {note && !isUnclear && (
          <span className={corrected ? undefined : 'text-warning'}>{note}</span>
        )}
        {lines.map((line) => (
          <LineLink key={line} line={line} />
        ))}
      </div>
    </li>
  );
}

function labelOf(stance: Stance | null): string {
  return stance ? STANCE_LABELS[stance].label : 'No stance';
}

const MOST_LINES = 10;

function sourceOf({ receipt }: Reply, key: string): { note?: string; lines: number[] } {
  const onPoint = (each: { key: string | null }): boolean => each.key === key;
  const read = receipt.stances.find(onPoint);
  const contradiction = receipt.contradictions.find(onPoint);
  const unclear = receipt.unclear.find(onPoint);

  if (read) return { lines: [read.line] };
  if (contradiction) {
    const lines = [...new Set(contradiction.lines)].slice(0, MOST_LINES);
    return { note: 'Its verdicts contradict each other, so none counts.', lines };
  }
  if (unclear) return { note: 'Discussed, but with no clear verdict.', lines: [unclear.line] };

  return { note: receipt.unanswered.includes(key) ? 'Left unanswered.' : undefined, lines: [] };
}
