import { Graph, layout, type EdgeLabel, type GraphLabel, type NodeLabel } from '@dagrejs/dagre';
import type { ChartGraph, GraphEdge, GraphNode } from '@/machines/inspect/graph';
import { curveMaker, type Route } from './curves';
import type { Box, Direction, Size } from './geometry';
import { edgeLines, nodeLines, nodeSize, textSize, type Line } from './text-boxes';

export interface PlacedNode extends GraphNode, Box {
  lines: Line[];
}

export interface PlacedEdge {
  id: string;
  /** SVG path data. */
  curve: string;
  label: Box & { lines: Line[] };
}

export interface Drawing extends Size {
  nodes: PlacedNode[];
  edges: PlacedEdge[];
}

const SPACING = { nodesep: 20, edgesep: 14, ranksep: 56, marginx: 12, marginy: 12 };

export function layOut(graph: ChartGraph): Drawing {
  // A choice's routes should read like a list: one below another, and in their own order.
  const hasChoice = graph.nodes.some(({ kind }) => kind === 'choice');
  const direction: Direction = hasChoice ? 'LR' : 'TB';

  const ranked = new Graph<GraphLabel, NodeLabel, EdgeLabel>();
  ranked.setGraph({ rankdir: direction, ...SPACING });

  for (const node of graph.nodes)
    ranked.setNode(node.id, { ...nodeSize(node, degreeOf(graph, node)) });
  for (const edge of inReadingOrder(graph)) {
    ranked.setEdge(edge.source, edge.target, { ...textSize(edgeLines(edge)), labelpos: 'c' });
  }
  layout(ranked, { disableOptimalOrderHeuristic: hasChoice });

  const nodes = graph.nodes.map((node) => ({
    ...node,
    ...boxOf(ranked.node(node.id)),
    lines: nodeLines(node),
  }));

  const routed = graph.edges.flatMap((edge) => {
    const from = nodes.find(({ id }) => id === edge.source);
    const to = nodes.find(({ id }) => id === edge.target);
    if (!from || !to) return [];

    const { points = [], ...label } = ranked.edge(edge.source, edge.target);
    const route: Route = { from, via: points.slice(1, -1), to };
    return { id: edge.id, route, label: { ...boxOf(label), lines: edgeLines(edge) } };
  });
  const curveOf = curveMaker(
    routed.map(({ route }) => route),
    [...nodes, ...routed.map(({ label }) => label)],
    direction,
  );

  const { width, height } = boxOf(ranked.graph());
  return {
    width,
    height,
    nodes,
    edges: routed.map(({ id, route, label }) => ({ id, label, curve: curveOf(route) })),
  };
}

/** Dagre follows edges in the order given, and so ranks the states as the machine lists them. */
function inReadingOrder({ nodes, edges }: ChartGraph): GraphEdge[] {
  const placeOf = ({ target, labels }: GraphEdge): number =>
    labels[0]?.order ?? nodes.findIndex(({ id }) => id === target);

  return edges.toSorted((a, b) => placeOf(a) - placeOf(b));
}

function degreeOf({ edges }: ChartGraph, { id }: GraphNode): number {
  return edges.filter(({ source, target }) => source === id || target === id).length;
}

function boxOf({ x = 0, y = 0, width = 0, height = 0 }: Partial<Box>): Box {
  return { x, y, width, height };
}
