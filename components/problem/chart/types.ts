import type { RouterOutputs } from '@/components/api/trpc';
import type { ChartName } from '@/machines/inspect/wording';

export type TimelineStep = RouterOutputs['charts']['timeline'][number];

/** One chart of one problem: after the event, or else as it is now. */
export interface ChartAt {
  problemId: number;
  chart: ChartName;
  eventId?: string;
}
