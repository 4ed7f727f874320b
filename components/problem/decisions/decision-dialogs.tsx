import type { ReactNode } from 'react';
import type { Problem } from '@/components/problem/types';
import { AlternativeDialog } from './alternative-dialog';
import { ApprovalDialog } from './approval/approval-dialog';
import { BriefDialog } from './approval/brief-dialog';
import { ChangesDialog } from './changes-dialog';
import type { Alternative } from './choices';
import { DeferDialog } from './defer-dialog';
import { EvidenceDialog } from './evidence-dialog';
import { ProposalDialog } from './proposal-dialog';
import { SelectDialog } from './select-dialog';

export type OpenDialog =
  | { name: 'approve' | 'defer' | 'changes' }
  | { name: 'select'; choice?: string }
  | { name: 'alternative'; alternative?: Alternative }
  | { name: 'evidence' | 'proposal'; alternative: Alternative }
  | { name: 'brief'; approvalId: number };

/** What each part of the tab is given. */
export interface PartProps {
  problem: Problem;
  open: (dialog: OpenDialog) => void;
}

interface DecisionDialogsProps extends PartProps {
  dialog: OpenDialog;
  onClose: () => void;
}

/** The tab holds these, because saving one often removes the control that opened it. */
export function DecisionDialogs({ dialog, open, ...shared }: DecisionDialogsProps): ReactNode {
  switch (dialog.name) {
    case 'approve':
      return <ApprovalDialog {...shared} />;
    case 'defer':
      return <DeferDialog {...shared} />;
    case 'changes':
      return <ChangesDialog {...shared} open={open} />;
    case 'select':
      return <SelectDialog {...shared} initialChoice={dialog.choice} />;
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
