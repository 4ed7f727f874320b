import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import type { PartProps } from './parts';

export function ChangesNotice({ problem, open }: PartProps): ReactNode {
  const { changesSinceApproval: changes, state, selection } = problem;
  if (!changes || !selection?.alternativeId) return null;

  const review = <Button onClick={() => open({ name: 'changes' })}>Review changes</Button>;

  return (
    <Callout tone="warning" title="Changes since approval" actions={review}>
      <p>{[...changes.toBasis, ...changes.newer].join('. ')}.</p>
      {state === 'staleApproval' && <p>Nothing can be sent until you approve again.</p>}
      {state === 'approved' && <p>Your approval stands, and its brief has not changed.</p>}
    </Callout>
  );
}
