import { Check, CircleHelp, Contrast, X, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { Badge } from '@/components/ui/badge';
import type { ProblemStatus } from '@/machines/problem/chart';
import type { Stance } from '@/machines/stance';
import { STANCE_LABELS, STATE_LABELS } from './labels';

const STANCE_ICONS: Record<Stance, LucideIcon> = {
  AGREE: Check,
  DISAGREE: X,
  PARTIAL: Contrast,
  UNSURE: CircleHelp,
};

export function StateBadge({ state }: { state: ProblemStatus }): ReactNode {
  const { label, tone } = STATE_LABELS[state];
  return <Badge tone={tone}>{label}</Badge>;
}

export function StanceBadge({ stance }: { stance: Stance }): ReactNode {
  const { label, tone } = STANCE_LABELS[stance];
  return (
    <Badge tone={tone} icon={STANCE_ICONS[stance]}>
      {label}
    </Badge>
  );
}
