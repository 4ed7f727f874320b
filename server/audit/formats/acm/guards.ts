import { initialState } from '@/machines/chart';
import { eventsTakenIn, problemChart, type ProblemState } from '@/machines/problem/chart';
import type { ProblemEvent } from '@/machines/problem/events';
import { needs, requirements } from '@/machines/problem/requirements';
import type { LoggedEvent } from '@/server/store/event';
import { toChartEvent } from '@/server/store/snapshots';
import type { Fact } from './entry';

/** The steps from a choice to its implementation, and back. */
export const GUARDED: string[] = [
  'problem.selected',
  'problem.approved',
  'approval.amended',
  'sending.started',
  'sending.reverted',
  'work.accepted',
] satisfies ProblemEvent['type'][];

export type History = { event: LoggedEvent; state: ProblemState }[];

/** Puts the event to the chart's own guards again, in the state that it met, and notes what they read. */
export function guardsOf(event: LoggedEvent, history: History): Fact[] {
  const earlier = history.findLast((step) => precedes(step.event, event));
  const { value, context } = earlier?.state ?? initialState(problemChart);
  const taken = toChartEvent(event) as ProblemEvent;

  const inState = {
    guard: 'stateTakesEvent',
    inputs: { state: value, event: { type: taken.type } },
    result: eventsTakenIn(value).includes(taken.type),
  };
  const named = needs[taken.type].map((guard) => {
    const inputs = { context: {}, event: {} };
    const result = requirements[guard].holds(
      watched(context, inputs.context),
      watched(taken, inputs.event),
    );
    return { guard, inputs, result };
  });

  return [inState, ...named].map((evaluation) => ({
    type: 'GUARD_EVALUATED',
    payload: { transition: event.type, ...evaluation },
  }));
}

function precedes(a: LoggedEvent, b: LoggedEvent): boolean {
  return a.depth < b.depth || (a.depth === b.depth && a.id < b.id);
}

/** `value`, copying each field that is read of it into `read`. */
function watched<T extends object>(value: T, read: object): T {
  return new Proxy(value, {
    get(target, field) {
      const found: unknown = Reflect.get(target, field);
      Reflect.set(read, field, found);
      return found;
    },
  });
}
