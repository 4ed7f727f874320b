import type { ReactNode } from 'react';
import { cn } from '@/components/ui/cn';
import { toneText } from '@/components/ui/tone';
import type { Mark } from './marks';

interface MarkLineProps extends Pick<Mark, 'icon' | 'tone'> {
  children: ReactNode;
}

export function MarkLine({ icon: Icon, tone, children }: MarkLineProps): ReactNode {
  return (
    <span className={cn('flex items-start gap-1 text-xs', toneText[tone])}>
      <Icon aria-hidden className="mt-0.5 size-3" />
      <span className="min-w-0">{children}</span>
    </span>
  );
}

export function MarkList({ marks }: { marks: Mark[] }): ReactNode {
  return marks.map(({ icon, tone, long }) => (
    <MarkLine key={long} icon={icon} tone={tone}>
      {long}
    </MarkLine>
  ));
}
