import type { ChartGraph, GraphEdge } from './graph';

export interface Path {
  /** The states in which it has come to rest, in order. */
  states: string[];
  /** The ids of the nodes that it has reached, and of the edges that it has taken. */
  nodes: Set<string>;
  edges: Set<string>;
  /** The edges that led to the last state. */
  lastEdges: string[];
}

/** The way through the graph of a chart that was in these states after each event. */
export function pathThrough(graph: ChartGraph, history: string[]): Path {
  const path: Path = {
    states: [graph.initial],
    nodes: new Set([graph.initial]),
    edges: new Set(),
    lastEdges: [],
  };
  let from = graph.initial;

  for (const to of history) {
    if (to === from) continue;

    const taken = edgesBetween(graph, from, to);
    for (const { id, target } of taken) {
      path.edges.add(id);
      path.nodes.add(target);
    }

    path.states.push(to);
    path.lastEdges = taken.map(({ id }) => id);
    from = to;
  }
  return path;
}

/** One event takes one edge, and then perhaps one that needs no event. */
function edgesBetween({ nodes, edges }: ChartGraph, from: string, to: string): GraphEdge[] {
  const sources = nodes.filter(({ states }) => states.includes(from)).map(({ id }) => id);
  const leaving = edges.filter(({ source }) => sources.includes(source));

  const direct = leaving.find(({ target }) => target === to);
  if (direct) return [direct];

  const onward = edges.filter(
    ({ target, labels }) => target === to && labels.some(({ trigger }) => trigger === null),
  );
  return onward.flatMap((second) => {
    const first = leaving.find(({ target }) => target === second.source);
    return first ? [first, second] : [];
  });
}
