import type { ReactNode } from 'react';
import { ChatDialog } from '@/components/primary/chat-dialog';
import { RepairDialog } from '@/components/primary/repair-dialog';
import { DeleteProblemDialog } from './delete-problem-dialog';
import { EditProblemDialog } from './edit-problem-dialog';
import type { ProblemDialog } from './open-dialog';
import type { Problem } from './types';

interface ChosenDialogProps {
  problem: Problem;
  dialog: ProblemDialog;
  onClose: () => void;
}

export default function ChosenDialog({ dialog, ...shared }: ChosenDialogProps): ReactNode {
  switch (dialog.kind) {
    case 'edit':
      return <EditProblemDialog {...shared} />;
    case 'delete':
      return <DeleteProblemDialog {...shared} />;
    case 'chat':
      return <ChatDialog stage={dialog.stage} {...shared} />;
    case 'repair':
      return <RepairDialog outputId={dialog.outputId} {...shared} />;
    default:
      return null;
  }
}
