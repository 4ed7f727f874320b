import { useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { QueryView } from '@/components/api/query-view';
import { useTRPC, type RouterOutputs } from '@/components/api/trpc';
import { Tabs } from '@/components/ui/tabs';
import { asTitle, CHART_NAMES, type ChartName } from '@/machines/inspect/wording';
import { ChartView } from './chart-view';
import { Timeline } from './timeline';
import type { TimelineStep } from './types';

interface InspectorProps {
  problemId: number;
  firstChart: ChartName;
}

export default function Inspector(props: InspectorProps): ReactNode {
  const trpc = useTRPC();
  const timeline = useQuery(trpc.charts.timeline.queryOptions({ problemId: props.problemId }));
  const graphs = useQuery(
    trpc.charts.graphs.queryOptions(undefined, { staleTime: Infinity, meta: { live: false } }),
  );

  return (
    <QueryView query={graphs}>
      {(loaded) => (
        <QueryView query={timeline}>
          {(steps) => <Charts {...props} graphs={loaded} steps={steps} />}
        </QueryView>
      )}
    </QueryView>
  );
}

interface ChartsProps extends InspectorProps {
  graphs: RouterOutputs['charts']['graphs'];
  steps: TimelineStep[];
}

function Charts({ problemId, firstChart, graphs, steps }: ChartsProps): ReactNode {
  const [chart, setChart] = useState(firstChart);
  // An earlier event is held by its id, so that it stays while new ones arrive. None means now.
  const [eventId, setEventId] = useState<string>();

  const last = steps.length - 1;
  const index = eventId ? steps.findIndex((step) => step.eventId === eventId) : last;
  const shown = steps.slice(0, index + 1);

  const tabs = CHART_NAMES.map((name) => ({
    value: name,
    label: `${asTitle(name)}: ${asTitle(shown.at(-1)?.[name] ?? graphs[name].initial)}`,
  }));

  return (
    <div className="rounded-lg border **:[[role=tablist]]:px-1 **:[[role=tabpanel]]:mt-0">
      <Timeline
        steps={steps}
        index={index}
        chart={chart}
        onChange={(next) => setEventId(next === last ? undefined : steps[next]?.eventId)}
      />
      <Tabs label="Charts" tabs={tabs} value={chart} onChange={setChart}>
        <ChartView
          at={{ problemId, chart, eventId }}
          graph={graphs[chart]}
          history={shown.map((step) => step[chart])}
        />
      </Tabs>
    </div>
  );
}
