import type { ReactNode } from 'react';
import { BriefBlock } from '@/components/ui/brief-block';

const SHOWN_DIGITS = 12;

/** Unformatted, because formatting could hide something that the implementer will read. */
export function BriefText({ brief, digest }: { brief: string; digest: string }): ReactNode {
  return (
    <div>
      <BriefBlock text={brief} label="brief" />
      <p className="text-faint mt-1 text-xs" title={digest}>
        SHA-256 <span className="font-mono">{digest.slice(0, SHOWN_DIGITS)}</span>
      </p>
    </div>
  );
}
