import { formatBytes } from '@/components/ui/format';
import type { Handoff, Reply } from './types';

export const SOURCE_LABELS: Record<Reply['source'], string> = {
  pasted: 'pasted by you',
  runner: 'from its runner',
  keyless: 'added by an agent',
};

export function describeHandoff({ mode, bytes }: Pick<Handoff, 'mode' | 'bytes'>): string {
  return `${mode === 'full' ? 'Full text' : 'Only what changed'} · ${formatBytes(bytes)}`;
}
