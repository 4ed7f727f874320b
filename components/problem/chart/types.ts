import type { RouterInputs, RouterOutputs } from '@/components/api/trpc';

export type TimelineStep = RouterOutputs['charts']['timeline'][number];

/** One chart of one problem: after the event, or else as it is now. */
export type ChartAt = RouterInputs['charts']['inspect'];
