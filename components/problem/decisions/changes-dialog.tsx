import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { QueryView } from '@/components/api/query-view';
import { useTRPC } from '@/components/api/trpc';
import { useOpenDialog } from '@/components/problem/open-dialog';
import type { Problem, ProblemDialogProps } from '@/components/problem/types';
import { Button } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { WordDiff } from '@/components/ui/diff';
import { BriefChanges } from './approval/brief-changes';
import { alternativeById, choiceKey, type Alternative } from './choices';

export function ChangesDialog({ problem, onClose }: ProblemDialogProps): ReactNode {
  const open = useOpenDialog();
  const { changesSinceApproval: changes, approval, selection, takes } = problem;
  const selected = alternativeById(problem, selection?.alternativeId);
  const newerFinal = alternativeById(problem, changes?.newerFinalId);

  if (!changes || !approval || !selected) {
    const description = 'There is no approval that anything has changed since.';
    return <Dialog size="sm" title="No changes" description={description} onClose={onClose} />;
  }

  const mayApprove = takes.includes('problem.approved');
  const rival = newerFinal !== selected ? newerFinal : undefined;

  function goOn(choice?: string): void {
    onClose();
    open({ kind: 'ending', choice });
  }

  const footer = (
    <>
      <Button onClick={onClose}>Close</Button>
      {rival && takes.includes('problem.selected') && (
        <Button
          variant={mayApprove ? 'secondary' : 'primary'}
          onClick={() => goOn(choiceKey(rival.id))}
        >
          Select the newer proposal
        </Button>
      )}
      {mayApprove && (
        <Button variant="primary" onClick={() => goOn()}>
          Review and approve
        </Button>
      )}
    </>
  );

  return (
    <Dialog
      size="xl"
      title="Changes since approval"
      description={`${[...changes.toBasis, ...changes.newer].join('. ')}.`}
      footer={footer}
      onClose={onClose}
    >
      {rival && (
        <WordDiff
          beforeLabel={mayApprove ? 'Selected' : 'Approved'}
          before={textOf(selected)}
          afterLabel="Newer final proposal"
          after={textOf(rival)}
        />
      )}
      {(mayApprove || !rival) && <BriefComparison problemId={problem.id} approval={approval} />}
    </Dialog>
  );
}

function textOf({ title, description }: Alternative): string {
  return `${title}\n\n${description}`;
}

interface BriefComparisonProps {
  problemId: number;
  approval: NonNullable<Problem['approval']>;
}

function BriefComparison({ problemId, approval: { id } }: BriefComparisonProps): ReactNode {
  const { decisions } = useTRPC();
  const frozen = useQuery(decisions.brief.queryOptions({ approvalId: id }));
  const present = useQuery(decisions.previewApproval.queryOptions({ problemId }));

  return (
    <QueryView query={frozen}>
      {(before) => (
        <QueryView query={present}>
          {(after) =>
            before.digest === after.digest ? (
              <p className="text-sm">A brief written now would be the same, word for word.</p>
            ) : (
              <BriefChanges
                beforeLabel="In the approved brief"
                before={before.brief}
                afterLabel="In a brief written now"
                after={after.brief}
              />
            )
          }
        </QueryView>
      )}
    </QueryView>
  );
}
