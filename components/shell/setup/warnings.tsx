import type { ReactNode } from 'react';
import { Callout } from '@/components/ui/callout';
import type { Setup } from './preferences';

export function Warnings({ warnings }: { warnings: Setup['warnings'] }): ReactNode {
  return warnings.map(({ subject, status, detail, fix }) => (
    <Callout
      key={`${subject}: ${detail}`}
      tone={status === 'fault' ? 'danger' : 'warning'}
      title={`${subject}: ${detail}`}
      fix={fix}
    />
  ));
}
