import type { Problem } from '@/components/problem/types';
import type { Alternative } from './choices';

export type OpenDialog =
  | { name: 'defer' | 'reopen' | 'changes' }
  | { name: 'alternative'; alternative?: Alternative }
  | { name: 'evidence' | 'proposal'; alternative: Alternative }
  | { name: 'brief'; approvalId: number };

/** What each part of the tab is given. */
export interface PartProps {
  problem: Problem;
  open: (dialog: OpenDialog) => void;
}
