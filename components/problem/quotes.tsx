import {
  Check,
  CircleHelp,
  MoveVertical,
  Replace,
  TriangleAlert,
  type LucideIcon,
} from 'lucide-react';
import { use, type ReactNode } from 'react';
import { DriftContext } from '@/components/drift/drift-scope';
import { Badge } from '@/components/ui/badge';
import type { Tone } from '@/components/ui/tone';
import type { CheckedQuote } from './types';

type Result = CheckedQuote['check']['result'];

const RESULTS: Record<
  Result | 'gone' | 'replaced',
  { label: string; tone: Tone; icon: LucideIcon }
> = {
  verified: { label: 'Verified', tone: 'success', icon: Check },
  moved: { label: 'Moved', tone: 'warning', icon: MoveVertical },
  notFound: { label: 'Not found', tone: 'danger', icon: TriangleAlert },
  notCheckable: { label: 'Not checkable', tone: 'neutral', icon: CircleHelp },
  gone: { label: 'Gone', tone: 'warning', icon: TriangleAlert },
  replaced: { label: 'Replaced by this work', tone: 'neutral', icon: Replace },
};

/** Quotes, each with the result of checking it against the files. */
export function Quotes({ quotes }: { quotes: CheckedQuote[] }): ReactNode {
  const { gone } = use(DriftContext);
  if (quotes.length === 0) return null;

  return (
    <ul aria-label="Evidence" className="space-y-2">
      {quotes.map(({ quote, source, check }, index) => {
        const lost = gone.find((each) => each.quote === quote && each.source === source);
        const result = lost ? (lost.byImplementation ? 'replaced' : 'gone') : check.result;
        const { label, tone, icon } = RESULTS[result];
        const hasDetail = result !== 'verified' && result !== 'replaced';
        return (
          <li key={index} className="overflow-hidden rounded-md border text-xs">
            <div className="bg-subtle flex flex-wrap items-center gap-x-2 gap-y-1 border-b px-3 py-1.5">
              <span className="mr-auto font-mono wrap-anywhere">{source || 'No source given'}</span>
              {hasDetail && <span className="text-muted">{(lost ?? check).detail}</span>}
              <Badge tone={tone} icon={icon}>
                {label}
              </Badge>
            </div>
            <pre className="px-3 py-2 wrap-anywhere whitespace-pre-wrap">{quote}</pre>
          </li>
        );
      })}
    </ul>
  );
}
