import { Bot } from 'lucide-react';
import type { ReactNode } from 'react';
import { Badge } from '@/components/ui/badge';
import { RelativeTime } from '@/components/ui/relative-time';
import { AT_TERMINAL } from '@/machines/problem/authors';
import type { Problem } from './types';

type Written = Pick<Problem, 'author' | 'authority' | 'createdAt'>;

/** Who wrote something, and when. What did not come from the person is marked as an agent's. */
export function Byline({ of: { author, authority, createdAt } }: { of: Written }): ReactNode {
  // An agent that gave no name is called "agent", which the badge says already.
  const isTyped = author === AT_TERMINAL;
  const name = authority === 'person' ? 'You' : isTyped ? 'Typed at a terminal' : author;

  return (
    <span className="text-faint inline-flex flex-wrap items-center gap-1.5">
      {name !== 'agent' && <span className="text-muted font-medium">{name}</span>}
      {authority !== 'person' && !isTyped && <Badge icon={Bot}>Agent</Badge>}
      <span aria-hidden>·</span>
      <RelativeTime at={createdAt} />
    </span>
  );
}
