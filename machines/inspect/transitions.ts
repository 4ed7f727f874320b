import type { AnyTransitionDefinition } from 'xstate';
import { toDirectedGraph, type DirectedGraphNode } from 'xstate/graph';
import type { InspectedChart } from './charts';
import type { EventType } from './wording';

/** One transition of one state, as the machine defines it. */
export interface Transition {
  source: string;
  /** As the machine names it, which is empty for a transition that needs no event. */
  eventType: string;
  /** Null when the chart takes it by itself: it has no event, or one that the chart raises. */
  event: EventType | null;
  /** Null when it names none, and so stays. */
  target: string | null;
  /** All must hold. */
  guards: string[];
  /** The guards that are particular to it, beyond what its event needs anywhere. */
  conditions: string[];
  definition: AnyTransitionDefinition;
}

export function statesOf({ chart }: InspectedChart): string[] {
  return Object.keys(chart.machine.states);
}

/** In the order in which the machine tries them: a state's own, then those of the root. */
export function transitionsOf({ chart, needs }: InspectedChart): Transition[] {
  const root = toDirectedGraph(chart.machine);

  return root.children.flatMap((state) =>
    [...definitionsOf(state), ...definitionsOf(root)].map((definition) => {
      const eventType = definition.eventType as string;
      const guards = guardNames(definition.guard);

      return {
        source: state.stateNode.key,
        eventType,
        event: Object.hasOwn(chart.events, eventType) ? (eventType as EventType) : null,
        target: definition.target?.[0]?.key ?? null,
        guards,
        conditions: guards.filter((guard) => !needs[eventType]?.includes(guard)),
        definition,
      };
    }),
  );
}

/** The directed graph leaves out the transitions that need no event. */
function definitionsOf({ edges, stateNode }: DirectedGraphNode): AnyTransitionDefinition[] {
  return [...edges.map(({ transition }) => transition), ...(stateNode.always ?? [])];
}

/** The charts use only named guards and `and`, which keeps its operands in `guards`. */
function guardNames(guard: unknown): string[] {
  if (guard === undefined) return [];
  if (typeof guard === 'string') return [guard];

  return (guard as { guards: unknown[] }).guards.flatMap(guardNames);
}
