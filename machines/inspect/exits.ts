import type { ChartEvent, ChartState } from '../chart';
import { INSPECTED, type ChartStates, type InspectedChart } from './charts';
import { isOffered, snapshotOf } from './possible';
import { probesIn } from './probes';
import { transitionsOf, type Transition } from './transitions';
import { CHART_NAMES, type ChartName, type EventType } from './wording';

export interface Obstacle {
  /** Null when no guard is at fault: the state takes no such event, or an earlier route wins. */
  guard: string | null;
  /** In the chart's own words. A guard that only picks between transitions has none. */
  reason: string | null;
}

/** One transition out of the present state, or an event for which the state has none. */
export interface Exit extends Pick<Transition, 'event' | 'target' | 'conditions'> {
  kind: 'moves' | 'stays' | 'automatic' | 'absent';
  /** Null when it is possible now. */
  obstacle: Obstacle | null;
}

/** Whether each transition can be taken now, found by putting probe events to the real charts. */
export function exitsOf(name: ChartName, states: ChartStates): Exit[] {
  const inspected = INSPECTED[name];
  const own = transitionsOf(inspected).filter(({ source }) => source === states[name].value);

  const present = own.map((transition): Exit => {
    const { event, target, conditions } = transition;
    const obstacle = obstacleTo(transition, name, states);
    return { event, target, conditions, kind: kindOf(transition), obstacle };
  });

  const absent = (Object.keys(inspected.chart.events) as EventType[])
    .filter((type) => !own.some(({ event }) => event === type))
    .map((event): Exit => {
      const obstacle = refusalBy(inspected, states[name], probesIn(states)(event)[0]);
      return { event, target: null, conditions: [], kind: 'absent', obstacle };
    });

  return [...present, ...absent].filter(({ event }) => event === null || isOffered(event));
}

function kindOf({ source, event, target }: Transition): Exit['kind'] {
  if (event === null) return 'automatic';
  return target === null || target === source ? 'stays' : 'moves';
}

function obstacleTo(transition: Transition, name: ChartName, states: ChartStates): Obstacle | null {
  const inspected = INSPECTED[name];
  const snapshot = snapshotOf(inspected, states[name]);
  const { event, eventType, guards, definition } = transition;
  const probes = event ? probesIn(states)(event) : [{ type: eventType } as ChartEvent];

  const taken = probes.filter((probe) =>
    inspected.chart.machine.getTransitionData(snapshot, probe).includes(definition),
  );
  if (taken.length > 0) return refusalByOtherCharts(name, states, taken);

  // The probe that passes most guards shows what really stands in the way.
  const passed = probes.map((probe) => guardsPassed(inspected, states[name], guards, probe));
  const guard = guards[Math.max(...passed)] ?? null;
  return { guard, reason: (guard && inspected.requirements[guard]?.reason) ?? null };
}

/** An event happens only if every chart that reads it takes it. */
function refusalByOtherCharts(
  name: ChartName,
  states: ChartStates,
  probes: ChartEvent[],
): Obstacle | null {
  for (const other of CHART_NAMES.filter((each) => each !== name)) {
    const inspected = INSPECTED[other];
    const [first] = probes;
    if (!first || !Object.hasOwn(inspected.chart.events, first.type)) continue;

    const snapshot = snapshotOf(inspected, states[other]);
    if (!probes.some((probe) => snapshot.can(probe)))
      return refusalBy(inspected, states[other], first);
  }
  return null;
}

function refusalBy(inspected: InspectedChart, state: ChartState, probe: ChartEvent): Obstacle {
  const refusal = inspected.chart.explain(state, probe);
  const named = Object.entries(inspected.requirements).find(([, each]) => each === refusal);

  return { guard: named?.[0] ?? null, reason: refusal.reason };
}

function guardsPassed(
  { chart }: InspectedChart,
  { context }: ChartState,
  guards: string[],
  event: ChartEvent,
): number {
  const implementations = chart.machine.implementations.guards as Record<
    string,
    (args: object) => boolean
  >;
  const failed = guards.findIndex((guard) => !implementations[guard]?.({ context, event }));

  return failed === -1 ? guards.length : failed;
}
