import { useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { useTRPC } from '@/components/api/trpc';
import {
  choiceKey,
  choicesOf,
  dueChoice,
  type Choice,
} from '@/components/problem/decisions/choices';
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
  const due = useKeptChoice(problem);

  if (isApproved) {
    return (
      <SendDialog problemIds={[problem.id]} onClose={onClose}>
        <StillOpen problem={problem} />
      </SendDialog>
    );
  }

  if (due) return <ApprovalDialog {...shared} due={due} initialChoice={choice} />;

  const description = 'Add an alternative first, or have the problem analysed.';
  return (
    <Dialog size="sm" title="Nothing to select yet" description={description} onClose={onClose} />
  );
}

/** What is being read stays when the debate moves on. Only a selection or a new final proposal takes over. */
function useKeptChoice(problem: Problem): Choice | undefined {
  const { final } = problem;
  const due = dueChoice(problem);
  const [key, setKey] = useState(due?.key);

  const takesOver =
    due?.selected || (final?.current && due?.key === choiceKey(final.alternativeId));
  if (takesOver && due?.key !== key) setKey(due?.key);
  return choicesOf(problem).find((each) => each.key === key) ?? due;
}

function StillOpen({ problem }: { problem: Problem }): ReactNode {
  const { data, error } = useQuery(
    useTRPC().decisions.looseEnds.queryOptions({ problemId: problem.id }, { gcTime: 0 }),
  );
  if (!data) return <ErrorNotice error={error} />;
  return <LooseEnds problem={problem} preview={data} heading="Before you send" />;
}
