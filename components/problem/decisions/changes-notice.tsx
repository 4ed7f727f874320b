import type { ReactNode } from 'react';
import { useOpenDialog } from '@/components/problem/open-dialog';
import type { Problem } from '@/components/problem/types';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';

export function ChangesNotice({ problem }: { problem: Problem }): ReactNode {
  const open = useOpenDialog();
  const { changesSinceApproval: changes, state, selection } = problem;
  if (!changes || !selection?.alternativeId) return null;

  const review = <Button onClick={() => open({ kind: 'changes' })}>Review changes</Button>;

  return (
    <Callout tone="warning" title="Changes since approval" actions={review}>
      <p>{[...changes.toBasis, ...changes.newer].join('. ')}.</p>
      {state === 'staleApproval' && <p>Nothing can be sent until you approve again.</p>}
      {state === 'approved' && <p>Your approval stands, and its brief has not changed.</p>}
    </Callout>
  );
}
