import type { ReactNode } from 'react';
import type { Problem, ProblemDialogProps } from '@/components/problem/types';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { CopyButton } from '@/components/ui/copy-button';
import { Dialog } from '@/components/ui/dialog';
import { plural } from '@/components/ui/format';
import { Markdown } from '@/components/ui/markdown';
import type { Alternative } from './choices';

interface ProposalDialogProps extends ProblemDialogProps {
  alternative: Alternative;
}

export function ProposalDialog({ problem, alternative, onClose }: ProposalDialogProps): ReactNode {
  const footer = (
    <>
      <span className="mr-auto flex">
        <SettledBadge problem={problem} />
      </span>
      <CopyButton text={alternative.description} label="Copy Markdown" />
      <Button onClick={onClose}>Close</Button>
    </>
  );

  return (
    <Dialog size="xl" title={alternative.title} footer={footer} onClose={onClose}>
      <Markdown text={alternative.description} />
    </Dialog>
  );
}

/** From the board as it is now, whatever the proposal says of itself. */
export function SettledBadge({ problem: { board, unclear } }: { problem: Problem }): ReactNode {
  const points = board.filter(({ isFinding }) => !isFinding);
  if (points.length === 0) return null;
  const settled = points.filter((point) => point.settled).length;

  return (
    <Badge tone={settled === points.length && unclear.length === 0 ? 'success' : 'warning'}>
      {settled} of {plural(points.length, 'point')} settled
      {unclear.length > 0 && `, ${plural(unclear.length, 'passage')} unclear`}
    </Badge>
  );
}
