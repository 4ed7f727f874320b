import { useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { useTRPC } from '@/components/api/trpc';
import { dueChoice } from '@/components/problem/decisions/choices';
import SendDialog from '@/components/problem/sending/send-dialog';
import type { Problem, ProblemDialogProps } from '@/components/problem/types';
import { Dialog } from '@/components/ui/dialog';
import { ErrorNotice } from '@/components/ui/error-notice';
import { ApprovalDialog } from './approval-dialog';
import { LooseEnds } from './loose-ends';

/** Opens at selecting and approving or, if an approval stands and nothing else is chosen, at sending. */
export default function EndingDialog({
  choice,
  ...shared
}: ProblemDialogProps & { choice?: string }): ReactNode {
  const { problem, onClose } = shared;
  // As it opened, since approving is what moves the problem on.
  const [isApproved] = useState(choice === undefined && problem.tags.includes('decided'));

  if (isApproved) {
    return (
      <SendDialog problemIds={[problem.id]} onClose={onClose}>
        <StillOpen problem={problem} />
      </SendDialog>
    );
  }

  const due = dueChoice(problem);
  if (due) return <ApprovalDialog {...shared} due={due} initialChoice={choice} />;

  const description = 'Add an alternative first, or have the problem analysed.';
  return (
    <Dialog size="sm" title="Nothing to select yet" description={description} onClose={onClose} />
  );
}

function StillOpen({ problem }: { problem: Problem }): ReactNode {
  const { data, error } = useQuery(
    useTRPC().decisions.looseEnds.queryOptions({ problemId: problem.id }, { gcTime: 0 }),
  );
  if (!data) return <ErrorNotice error={error} />;
  return <LooseEnds problem={problem} preview={data} heading="Before you send" />;
}
