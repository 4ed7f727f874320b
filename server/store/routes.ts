import type { Chart } from '@/machines/chart';
import { kindOf, type LoggedEvent } from './event';
import { projectionsOf, type Projection, type Projector } from './projection';
import { reads } from './snapshots';

/** All that one type of event passes through in one kind of stream, in order. */
interface Route {
  charts: Chart[];
  projectors: Projector['project'][];
  whenRefused: Projector['project'][];
}

/** By the type of event, and then by the kind of stream. */
const routes = new WeakMap<Projection[], Map<string, Map<string, Route>>>();

export function routeOf(projections: Projection[], event: LoggedEvent): Route {
  const byType = entryOf(routes, projections, () => new Map<string, Map<string, Route>>());
  const byKind = entryOf(byType, event.type, () => new Map<string, Route>());
  return entryOf(byKind, kindOf(event), () => findRoute(projections, event));
}

function findRoute(projections: Projection[], { stream, type }: LoggedEvent): Route {
  const own = projectionsOf(projections, stream);
  const forType = (projectors: Projector[] = []): Route['projectors'] =>
    projectors.filter((each) => each.type === type).map(({ project }) => project);

  return {
    charts: own.flatMap(({ charts }) => charts ?? []).filter((chart) => reads(chart, { type })),
    projectors: [
      ...own.flatMap(({ projectors }) => forType(projectors)),
      ...own.flatMap(({ afterEach }) => afterEach ?? []),
    ],
    whenRefused: own.flatMap(({ whenRefused }) => forType(whenRefused)),
  };
}

function entryOf<Key, Value>(
  map: { get: (key: Key) => Value | undefined; set: (key: Key, value: Value) => unknown },
  key: Key,
  make: () => Value,
): Value {
  let value = map.get(key);
  if (value === undefined) map.set(key, (value = make()));
  return value;
}
