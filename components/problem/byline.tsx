import { Bot } from 'lucide-react';
import type { ReactNode } from 'react';
import { Badge } from '@/components/ui/badge';
import { RelativeTime } from '@/components/ui/relative-time';
import type { Problem } from './types';

type Written = Pick<Problem, 'author' | 'authority' | 'createdAt'>;

/** Who wrote something, and when. What did not come from the person is marked as an agent's. */
export function Byline({ of: { author, authority, createdAt } }: { of: Written }): ReactNode {
  return (
    <span className="text-faint inline-flex flex-wrap items-center gap-1.5">
      <span className="text-muted font-medium">{authority === 'person' ? 'You' : author}</span>
      {authority !== 'person' && <Badge icon={Bot}>Agent</Badge>}
      <RelativeTime at={createdAt} />
    </span>
  );
}
