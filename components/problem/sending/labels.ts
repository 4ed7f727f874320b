import type { Label } from '@/components/ui/tone';
import type { Sending } from './types';

const OUTCOMES: Record<NonNullable<Sending['outcome']>, Label> = {
  sent: { label: 'Finished', tone: 'success' },
  kept: { label: 'Not applied', tone: 'warning' },
  failed: { label: 'Failed', tone: 'danger' },
  cancelled: { label: 'Cancelled', tone: 'neutral' },
  interrupted: { label: 'Interrupted', tone: 'warning' },
};

export function outcomeLabel({ outcome, byHand, fellShort }: Sending): Label {
  if (outcome === null) return { label: 'Under way', tone: 'info' };
  if (outcome === 'sent' && fellShort) return { label: 'Needs a look', tone: 'warning' };
  if (outcome === 'cancelled' && byHand) return { label: 'Abandoned', tone: 'neutral' };
  return OUTCOMES[outcome];
}

/** "main at 1a2b3c4". Empty outside git. */
export function describeHead(head: { branch: string | null; commit: string | null }): string {
  return [head.branch, head.commit?.slice(0, 7)].filter(Boolean).join(' at ');
}
