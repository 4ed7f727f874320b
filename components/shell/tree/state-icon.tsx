import {
  CheckCheck,
  Circle,
  CircleAlert,
  CircleArrowRight,
  CircleCheck,
  CircleDot,
  CirclePause,
  CircleSlash,
  CircleX,
  Send,
  type LucideIcon,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { STATE_LABELS } from '@/components/problem/labels';
import { cn } from '@/components/ui/cn';
import { toneText } from '@/components/ui/tone';
import type { ProblemStatus } from '@/machines/problem/chart';

const ICONS: Record<ProblemStatus, LucideIcon> = {
  open: Circle,
  deferred: CirclePause,
  selected: CircleDot,
  approved: CircleCheck,
  staleApproval: CircleAlert,
  sending: CircleArrowRight,
  built: CircleAlert,
  sent: Send,
  accepted: CheckCheck,
  superseded: CircleSlash,
  conflicted: CircleX,
};

/** Decoration: whoever shows it also says the state in words. */
export function StateIcon({ state }: { state: ProblemStatus }): ReactNode {
  const Icon = ICONS[state];
  return <Icon aria-hidden className={cn('size-3.5', toneText[STATE_LABELS[state].tone])} />;
}
