import type { ReactNode } from 'react';
import { AlternativeDialog } from './alternative-dialog';
import { BriefDialog } from './approval/brief-dialog';
import { ChangesDialog } from './changes-dialog';
import { DeferDialog } from './defer-dialog';
import { EvidenceDialog } from '@/components/problem/evidence-dialog';
import type { ProblemDialogProps } from '@/components/problem/types';
import type { OpenDialog } from './parts';
import { ProposalDialog } from './proposal-dialog';
import { ReopenDialog } from './reopen-dialog';

interface DecisionDialogsProps extends ProblemDialogProps {
  dialog: OpenDialog;
}

/** The tab holds these, because saving one often removes the control that opened it. */
export function DecisionDialogs({ dialog, ...shared }: DecisionDialogsProps): ReactNode {
  switch (dialog.name) {
    case 'defer':
      return <DeferDialog {...shared} />;
    case 'reopen':
      return <ReopenDialog {...shared} />;
    case 'changes':
      return <ChangesDialog {...shared} />;
    case 'alternative':
      return <AlternativeDialog {...shared} alternative={dialog.alternative} />;
    case 'evidence':
      return <EvidenceDialog {...shared} alternative={dialog.alternative} />;
    case 'proposal':
      return <ProposalDialog {...shared} alternative={dialog.alternative} />;
    case 'brief':
      return <BriefDialog approvalId={dialog.approvalId} onClose={shared.onClose} />;
  }
}
