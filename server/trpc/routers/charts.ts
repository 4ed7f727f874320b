import { z } from 'zod';
import { graphOf } from '@/machines/inspect/graph';
import { CHART_NAMES } from '@/machines/inspect/wording';
import { chartTimeline } from '@/server/views/chart-history';
import { chartAsMermaid, chartSnapshot, inspectChart } from '@/server/views/chart-inspection';
import { onProblem } from '../inputs';
import { anyone, router } from '../procedures';
import { reads, readsBy } from '../resolvers';

/** With `eventId`, the chart as it was after that event. */
const chartAt = onProblem.extend({
  chart: z.enum(CHART_NAMES).default('problem'),
  eventId: z.string().max(64).optional(),
});

export const chartsRouter = router({
  /** The same for every problem. */
  graphs: anyone.query(() => ({
    problem: graphOf('problem'),
    round: graphOf('round'),
    cycle: graphOf('cycle'),
  })),

  timeline: anyone.input(onProblem).query(readsBy('problemId', chartTimeline)),

  /** What the person could do, whoever asks. */
  inspect: anyone.input(chartAt).query(reads(inspectChart)),

  snapshot: anyone.input(chartAt).query(reads(chartSnapshot)),

  mermaid: anyone.input(chartAt).query(reads(chartAsMermaid)),
});
