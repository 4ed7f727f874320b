import type { AnyStateMachine } from 'xstate';

interface Tags<Status, Tag> {
  of(status: Status): Tag[];
  has(status: Status, tag: Tag): boolean;
  /** For a query over the rows that keep a chart's state. */
  statesWith(tag: Tag): Status[];
}

/** Reads a flat chart's tags by the state's name, so that a row answers without its snapshot. */
export function tagsIn<Status extends string, Tag extends string>({
  states,
}: AnyStateMachine): Tags<Status, Tag> {
  const of = (status: Status): Tag[] => (states[status]?.tags ?? []) as Tag[];
  const has = (status: Status, tag: Tag): boolean => of(status).includes(tag);
  const all = Object.keys(states) as Status[];

  return { of, has, statesWith: (tag) => all.filter((status) => has(status, tag)) };
}
