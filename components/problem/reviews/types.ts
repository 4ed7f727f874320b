import type { RouterInputs, RouterOutputs } from '@/components/api/trpc';

export type Reply = RouterOutputs['reviews']['reply'];
export type Placing = RouterInputs['reviews']['place'];
export type Handoff = RouterOutputs['reviews']['peekHandoff'];
