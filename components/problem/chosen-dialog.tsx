import type { ReactNode } from 'react';
import { DecideNowOnProblem } from '@/components/problem/decisions/approval/decide-now-on-problem';
import { NewProblemDialog } from '@/components/home/new-problem-dialog';
import { ChatDialog } from '@/components/problem/primary/chat-dialog';
import { RepairDialog } from '@/components/problem/primary/repair-dialog';
import { ChooseReviewersDialog } from '@/components/problem/reviews/choose-reviewers-dialog';
import { JoinReviewerDialog } from '@/components/problem/reviews/join-reviewer-dialog';
import { ReplyDialog } from '@/components/problem/reviews/reply-dialog';
import { RoundsDialog } from '@/components/problem/reviews/rounds-dialog';
import { AlternativeDialog } from './decisions/alternative-dialog';
import { BriefDialog } from './decisions/approval/brief-dialog';
import { ChangesDialog } from './decisions/changes-dialog';
import { DeferDialog } from './decisions/defer-dialog';
import { ProposalDialog } from './decisions/proposal-dialog';
import { ReopenDialog } from './decisions/reopen-dialog';
import { DeleteProblemDialog } from './delete-problem-dialog';
import { EditProblemDialog } from './edit-problem-dialog';
import { EvidenceDialog } from './evidence-dialog';
import { DomainDialog } from './memory/domain-dialog';
import { RevisitDialog } from './memory/revisit-dialog';
import { MoveProblemDialog } from './move-problem-dialog';
import type { ProblemDialog } from './open-dialog';
import ChallengeDialog from './plan/challenge-dialog';
import { RunWithModelDialog } from './run-with-model-dialog';
import type { ProblemDialogProps } from './types';

interface ChosenDialogProps extends ProblemDialogProps {
  dialog: ProblemDialog;
}

export default function ChosenDialog({ dialog, ...shared }: ChosenDialogProps): ReactNode {
  const { problem, onClose } = shared;

  switch (dialog.kind) {
    case 'edit':
      return <EditProblemDialog {...shared} />;
    case 'move':
      return <MoveProblemDialog {...shared} />;
    case 'delete':
      return <DeleteProblemDialog {...shared} />;
    case 'revisit':
      return <RevisitDialog {...shared} />;
    case 'domain':
      return <DomainDialog {...shared} />;
    case 'subProblem':
      return <NewProblemDialog parentId={problem.id} onClose={onClose} />;
    case 'decideNow':
      return <DecideNowOnProblem {...shared} />;
    case 'revisePlan':
      return <ChallengeDialog {...shared} />;
    case 'defer':
      return <DeferDialog {...shared} />;
    case 'reopen':
      return <ReopenDialog {...shared} />;
    case 'changes':
      return <ChangesDialog {...shared} />;
    case 'alternative':
      return <AlternativeDialog alternative={dialog.alternative} {...shared} />;
    case 'evidence':
      return <EvidenceDialog alternative={dialog.alternative} {...shared} />;
    case 'proposal':
      return <ProposalDialog alternative={dialog.alternative} {...shared} />;
    case 'brief':
      return <BriefDialog approvalId={dialog.approvalId} onClose={onClose} />;
    case 'chat':
      return <ChatDialog stage={dialog.stage} {...shared} />;
    case 'repair':
      return <RepairDialog outputId={dialog.outputId} {...shared} />;
    case 'model':
      return <RunWithModelDialog run={dialog.run} {...shared} />;
    case 'rounds':
      return <RoundsDialog {...shared} />;
    case 'addReviewer':
      return <JoinReviewerDialog {...shared} />;
    case 'chooseReviewers':
      return <ChooseReviewersDialog {...shared} />;
    case 'reply':
      return <ReplyDialog replyId={dialog.replyId} line={dialog.line} {...shared} />;
  }
}
