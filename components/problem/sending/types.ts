import type { RouterOutputs } from '@/components/api/trpc';

export type SendPreview = RouterOutputs['sending']['preview'];
export type Sending = RouterOutputs['sending']['list'][number];
export type RevertPreview = RouterOutputs['sending']['previewRevert'];
