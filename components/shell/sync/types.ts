import type { RouterOutputs } from '@/components/api/trpc';

export type SyncStatus = RouterOutputs['sync']['status'];
export type SyncReport = RouterOutputs['sync']['run'];
export type SyncNotice = NonNullable<SyncReport['notice']>;
