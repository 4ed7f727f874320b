import type { ReactNode } from 'react';
import { DriftNotice } from '@/components/drift/drift-notice';
import { useOpenDialog } from '../open-dialog';
import type { Problem } from '../types';

export function ProblemDrift({ problem }: { problem: Problem }): ReactNode {
  const open = useOpenDialog();
  const revisit = (): void => open({ kind: 'revisit' });

  return <DriftNotice onRevisit={problem.memory.revisitedIn ? undefined : revisit} />;
}
