import type { GraphNode } from '@/machines/inspect/graph';
import type { Box, Direction, Point } from './geometry';

type End = Box & Pick<GraphNode, 'kind'>;

/** An edge as the layout leaves it: two nodes, and a point in each rank between them. */
export interface Route {
  from: End;
  via: Point[];
  to: End;
}

const AXES = {
  TB: { along: 'y', across: 'x', depth: 'height', breadth: 'width' },
  LR: { along: 'x', across: 'y', depth: 'width', breadth: 'height' },
} as const;

const PORT_GAP = 30;
const CORNER = 8;
/** Left straight at the end, so that an arrowhead meets its node squarely. */
const ARROW_ROOM = 7;

/**
 * Makes the function that gives a route's SVG path. It runs straight through each rank, and so
 * through its own label, and bends only in the gaps between ranks, where there is nothing to hit.
 */
export function curveMaker(
  routes: Route[],
  boxes: Box[],
  direction: Direction,
): (route: Route) => string {
  const { along, across, depth, breadth } = AXES[direction];

  const at = (alongAt: number, acrossAt: number): string =>
    (direction === 'TB' ? [acrossAt, alongAt] : [alongAt, acrossAt])
      .map((coordinate) => coordinate.toFixed(1))
      .join();

  /** Half the depth of the rank that a point is in. */
  const reach = (point: Point): number =>
    Math.max(0, ...boxes.filter((box) => box[along] === point[along]).map((box) => box[depth] / 2));

  const neighboursOf = (node: Box): Point[] =>
    routes.flatMap(({ from, via, to }) => [
      ...(from === node ? via.slice(0, 1) : []),
      ...(to === node ? via.slice(-1) : []),
    ]);

  /** Edges meet a side of a node in the order in which they arrive, so that they do not cross. */
  function port(node: End, neighbour: Point): number {
    if (node.kind === 'choice') return node[across];

    const sameSide = neighboursOf(node)
      .filter((point) => point[along] === neighbour[along])
      .sort((a, b) => a[across] - b[across]);
    const gap = Math.min(PORT_GAP, (node[breadth] - 2 * CORNER) / sameSide.length);

    return node[across] + (sameSide.indexOf(neighbour) - (sameSide.length - 1) / 2) * gap;
  }

  return ({ from, via, to }) => {
    const forward = Math.sign(to[along] - from[along]);
    const start = { ...from, [across]: port(from, via[0] ?? to) };
    const end = { ...to, [across]: port(to, via.at(-1) ?? from) };
    const tip = end[along] - (forward * to[depth]) / 2;

    let path = `M${at(start[along] + (forward * from[depth]) / 2, start[across])}`;
    let previous: Point = start;

    for (const point of [...via, end]) {
      const leave = previous[along] + forward * reach(previous);
      const arrive = point[along] - forward * (reach(point) + (point === end ? ARROW_ROOM : 0));
      const middle = (leave + arrive) / 2;

      path += `L${at(leave, previous[across])}`;
      path += `C${at(middle, previous[across])} ${at(middle, point[across])} ${at(arrive, point[across])}`;
      previous = point;
    }
    return `${path}L${at(tip, end[across])}`;
  };
}
