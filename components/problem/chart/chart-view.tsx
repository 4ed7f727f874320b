import { useMemo, type ReactNode } from 'react';
import { cn } from '@/components/ui/cn';
import { Disclosure } from '@/components/ui/disclosure';
import type { ChartGraph } from '@/machines/inspect/graph';
import { pathThrough } from '@/machines/inspect/path';
import { asTitle } from '@/machines/inspect/wording';
import { ChartAsText } from './chart-as-text';
import { ChartDrawing } from './chart-drawing';
import { ExitList } from './exit-list';
import { layOut } from './layout';
import { Snapshot } from './snapshot';
import type { ChartAt } from './types';

interface ChartViewProps {
  at: ChartAt;
  graph: ChartGraph;
  /** The chart's state after each event, up to the one that is shown. */
  history: string[];
}

export function ChartView({ at, graph, history }: ChartViewProps): ReactNode {
  const drawing = useMemo(() => layOut(graph), [graph]);
  const path = pathThrough(graph, history);
  const isTall = drawing.height > drawing.width;

  const state = asTitle(path.states.at(-1) ?? graph.initial);
  const label = `The ${at.chart} chart, in the state ${state}. It is also given as text below.`;

  return (
    <div className="@container">
      <div className={cn('grid grid-cols-1', isTall && '@4xl:grid-cols-[1fr_17.5rem]')}>
        <div className="min-w-0">
          <ChartDrawing label={label} drawing={drawing} path={path} />
          <Legend />
        </div>
        <div className={cn('border-t', isTall && '@4xl:border-t-0 @4xl:border-l')}>
          <ExitList at={at} />
        </div>
      </div>
      <div className="border-t px-4 py-2">
        <Disclosure title="The chart as text">
          <ChartAsText graph={graph} path={path} />
        </Disclosure>
        <Disclosure title="Snapshot">
          <Snapshot at={at} />
        </Disclosure>
      </div>
    </div>
  );
}

function Legend(): ReactNode {
  return (
    <p
      aria-hidden
      className="text-faint flex flex-wrap gap-x-4 gap-y-1 px-4 pb-3 text-xs *:flex *:items-center *:gap-1.5"
    >
      <span>
        <span className="bg-accent-solid size-2.5 rounded-xs" /> Current state
      </span>
      <span>
        <span className="border-accent bg-accent-soft size-2.5 rounded-xs border" /> Path taken
      </span>
      <span>[…] Only when this holds</span>
      <span className="@xl:hidden!">Scroll sideways for the rest</span>
    </p>
  );
}
