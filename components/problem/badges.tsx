import {
  Check,
  ChevronDown,
  ChevronsUp,
  CircleHelp,
  Contrast,
  MessageCircleWarning,
  OctagonAlert,
  X,
  type LucideIcon,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { Badge } from '@/components/ui/badge';
import type { ProblemStatus } from '@/machines/problem/chart';
import type { Severity, Stance } from '@/machines/stance';
import { POINT_LABELS, SEVERITY_LABELS, STANCE_LABELS, STATE_LABELS } from './labels';
import type { Point } from './types';

const STANCE_ICONS: Record<Stance, LucideIcon> = {
  AGREE: Check,
  DISAGREE: X,
  PARTIAL: Contrast,
  UNSURE: CircleHelp,
};

const SEVERITY_ICONS: Record<Severity, LucideIcon> = {
  blocker: OctagonAlert,
  major: ChevronsUp,
  minor: ChevronDown,
};

export function StateBadge({ state }: { state: ProblemStatus }): ReactNode {
  const { label, tone } = STATE_LABELS[state];
  return <Badge tone={tone}>{label}</Badge>;
}

export function PointBadge({ status, settled }: Pick<Point, 'status' | 'settled'>): ReactNode {
  const { label, tone } = POINT_LABELS[status];
  return <Badge tone={tone}>{status === 'open' && settled ? 'Settled' : label}</Badge>;
}

export function StanceBadge({ stance }: { stance: Stance }): ReactNode {
  const { label, tone } = STANCE_LABELS[stance];
  return (
    <Badge tone={tone} icon={STANCE_ICONS[stance]}>
      {label}
    </Badge>
  );
}

/** Unfilled, so that it does not compete with the stance or status beside it. */
export function SeverityBadge({ severity }: { severity: Severity | null }): ReactNode {
  if (!severity) return null;

  const { label, tone } = SEVERITY_LABELS[severity];
  return (
    <Badge tone={tone} icon={SEVERITY_ICONS[severity]} className="bg-transparent">
      {label}
    </Badge>
  );
}

export function UnclearBadge({ count }: { count?: number }): ReactNode {
  return (
    <Badge tone="warning" icon={MessageCircleWarning}>
      {count === undefined ? 'Unclear' : `${count} unclear`}
    </Badge>
  );
}
