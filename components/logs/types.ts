import type { RouterOutputs } from '@/components/api/trpc';

export type LogState = RouterOutputs['logs']['show'];
export type LogSummary = RouterOutputs['logs']['list']['logs'][number];
export type Entry = RouterOutputs['logs']['tail']['entries'][number];
