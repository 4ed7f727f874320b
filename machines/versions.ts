import type { z } from 'zod';

/** A shape of an event's data that has been released, and the way from it to the next one. */
export interface EarlierVersion {
  data: z.ZodType;
  upcast: (data: never) => object;
}

export function earlierVersion<Data>(
  data: z.ZodType<Data>,
  upcast: (data: Data) => object,
): EarlierVersion {
  return { data, upcast };
}

/** The event with its data in the present shape. `earlier` starts with version 1. */
export function upcast<Event extends { version: number; data: unknown }>(
  event: Event,
  earlier: readonly EarlierVersion[],
): Event {
  if (event.version > earlier.length) return event;

  const steps = earlier.slice(event.version - 1);
  const data = steps.reduce((older, step) => step.upcast(older as never), event.data);
  return { ...event, version: earlier.length + 1, data };
}
