import type { ChartEvent, Refusal } from './chart';

/** A named condition, and what to tell the caller when it does not hold. */
export interface Requirement<Context, Event> extends Refusal {
  holds: (context: Context, event: Event) => boolean;
}

type Guard<Context, Event> = (args: { context: Context; event: Event }) => boolean;

export const byPerson: Requirement<unknown, ChartEvent> = {
  holds: (_context, event) => event.authority === 'person',
  code: 'forbidden',
  reason: 'Only the person can do this.',
  fix: 'Do it in the workspace, or send a key with the request.',
};

export function toGuards<Context, Event, Name extends string>(
  requirements: Record<Name, Requirement<Context, Event>>,
): Record<Name, Guard<Context, Event>> {
  const entries = Object.entries<Requirement<Context, Event>>(requirements).map(
    ([name, { holds }]) => {
      const guard: Guard<Context, Event> = ({ context, event }) => holds(context, event);
      return [name, guard];
    },
  );
  return Object.fromEntries(entries) as Record<Name, Guard<Context, Event>>;
}

/** The first of the named requirements that does not hold. */
export function firstUnmet<Context, Event, Name extends string>(
  requirements: Record<Name, Requirement<Context, Event>>,
  names: readonly Name[],
  context: Context,
  event: Event,
): Refusal | undefined {
  return names.map((name) => requirements[name]).find(({ holds }) => !holds(context, event));
}
