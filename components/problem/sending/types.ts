import type { RouterOutputs } from '@/components/api/trpc';
import type { Problem } from '@/components/problem/types';

export type SendPreview = RouterOutputs['sending']['preview'];
export type Arrangements = RouterOutputs['sending']['arrangements'];
export type Sending = RouterOutputs['sending']['list'][number];
export type RevertPreview = RouterOutputs['sending']['previewRevert'];
export type Finding = Sending['findings'][number];

export interface SendingProps {
  problem: Problem;
  sending: Sending;
}

export type SendingDialog =
  | { kind: 'apply' | 'discard' | 'fix' }
  | { kind: 'diff'; path?: string }
  | { kind: 'revert'; undo: boolean; afterJobId?: string };
