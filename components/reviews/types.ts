import type { RouterOutputs } from '@/components/api/trpc';

export type Reply = RouterOutputs['reviews']['reply'];
export type Handoff = RouterOutputs['reviews']['peekHandoff'];
