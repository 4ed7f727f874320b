import { createContext, use } from 'react';
import type { Alternative } from './decisions/choices';
import type { PrimaryStage } from './types';
import type { Run } from './use-start-run';

export type ProblemDialog =
  | { kind: 'edit' | 'move' | 'delete' | 'subProblem' | 'decideNow' | 'rounds' }
  | { kind: 'addReviewer' | 'chooseReviewers' | 'revisit' | 'domain' }
  | { kind: 'revisePlan' | 'defer' | 'reopen' | 'changes' }
  | { kind: 'alternative' | 'evidence'; alternative?: Alternative }
  | { kind: 'proposal'; alternative: Alternative }
  | { kind: 'brief'; approvalId: number }
  | { kind: 'chat'; stage: PrimaryStage }
  | { kind: 'model'; run: Run }
  | { kind: 'repair'; outputId: number }
  | { kind: 'reply'; replyId: number; line?: number };

/** Selecting, approving and sending. It opens at whichever of them is due. */
export interface Ending {
  kind: 'ending';
  /** The key of what to select, or `any` to select anew whatever is due. */
  choice?: string;
}

type OpenDialog = (dialog: ProblemDialog | Ending) => void;

export const OpenDialogContext = createContext<OpenDialog | null>(null);

export function useOpenDialog(): OpenDialog {
  const open = use(OpenDialogContext);
  if (!open) throw new Error('useOpenDialog needs a ProblemPage above it.');

  return open;
}
